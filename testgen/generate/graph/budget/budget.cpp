#include "testgen/generate/graph/budget/budget.hpp"

#include "testgen/generate/graph/best_first.hpp"
#include "testgen/generate/graph/budget/short_walks.hpp"
#include "testgen/generate/graph/hotspot/hotspot.hpp"
#include "testgen/generate/graph/minimal/minimal.hpp"

#include <algorithm>
#include <map>

namespace tinct {
namespace {

using Cause = Omission::Cause;

struct Packing {
    TestPaths tests;
    std::size_t uncovered;

    auto rank() const { return std::tuple(uncovered, tests.size(), count_steps(tests)); }
};

Packing packing_of(const TestPaths& pool, const Condensation& condensation, const Items& items,
                   const ShortestTests& shortest, Budget budget) {
    CoveredSet covered_set(items);
    TestPaths tests = best_first(pool, condensation.endings, covered_set, budget);
    do {
        std::ranges::move(short_walks(condensation, shortest, covered_set, budget),
                          std::back_inserter(tests));
        const TestPaths dropped = drop_redundant(tests, items);
        if (dropped.empty()) {
            break;
        }
        budget.refund(dropped.size(), count_steps(dropped));
    } while (!covered_set.is_complete());
    return {std::move(tests), items.count - covered_set.count()};
}

/// How many tests of the suite's usual length the budget allows.
std::uint64_t affordable_tests(const TestPaths& full, const Budget& budget) {
    const std::uint64_t usual_length = std::max<std::uint64_t>(count_steps(full) / full.size(), 1);
    return std::min({budget.tests, budget.steps / usual_length, std::uint64_t{full.size()}});
}

Cause cause_for(std::uint64_t length, const Method& method, const Budget& left) {
    if (length > method.budget.room()) {
        return Cause::TooLong;
    }
    if (left.tests == 0) {
        return Cause::TestsSpent;
    }
    return length <= left.steps && method.strategy == Strategy::Random ? Cause::Chance
                                                                       : Cause::StepsSpent;
}

} // namespace

bool fits(const TestPaths& tests, const Budget& budget) {
    const auto is_short = [&](const TestPath& test) {
        return test.arcs.size() <= budget.length;
    };
    return tests.size() <= budget.tests && count_steps(tests) <= budget.steps &&
           std::ranges::all_of(tests, is_short);
}

TestPaths within_budget(const Condensation& condensation, const Items& items, const TestPaths& full,
                        const Budget& budget, Context& context) {
    const ShortestTests shortest(condensation, items);
    Packing best = packing_of(full, condensation, items, shortest, budget);
    const auto try_pool = [&](const TestPaths& pool) {
        Packing packing = packing_of(pool, condensation, items, shortest, budget);
        if (packing.rank() < best.rank()) {
            best = std::move(packing);
        }
    };
    try_pool(hotspot_tests(condensation, items, context));
    try_pool(richest_tests(condensation, items, affordable_tests(full, budget)));
    try_pool({});
    return std::move(best.tests);
}

std::vector<Omission> explain_omissions(const Condensation& condensation,
                                        const CoveredSet& covered_set, const TestPaths& tests,
                                        const Method& method, std::size_t most_listed) {
    if (covered_set.is_complete()) {
        return {};
    }
    const ShortestTests shortest(condensation, covered_set.items());
    Budget left = method.budget;
    left.spend(tests.size(), count_steps(tests));
    std::map<Cause, Omission> by_cause;
    for (const ItemId item : covered_set.items().ids()) {
        if (covered_set.covered()[item]) {
            continue;
        }
        const auto& [site, length] = shortest.to(item);
        const Cause cause = cause_for(length, method, left);
        Omission& omission = by_cause.try_emplace(cause, Omission{cause}).first->second;
        ++omission.count;
        omission.shortest_test = std::min(omission.shortest_test, length);
        if (omission.items.size() < most_listed) {
            omission.items.push_back(describe(covered_set.items(), item, site));
        }
    }
    std::vector<Omission> omissions;
    for (auto& [cause, omission] : by_cause) {
        omissions.push_back(std::move(omission));
    }
    return omissions;
}

} // namespace tinct
