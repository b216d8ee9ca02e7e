#include "testgen/generate/graph/best_first.hpp"

#include "cpn/source/checkpoint.hpp"

#include <queue>

namespace tinct {
namespace {

struct RankedTest {
    /// As it was last measured. Gains only fall, so most tests are seldom measured again.
    double merit;
    std::size_t position;

    /// Of equals, the earlier is the better.
    bool operator<(const RankedTest& other) const {
        return merit != other.merit ? merit < other.merit : position > other.position;
    }
};

/// A test that ends in an endless loop stays whole if cutting it means a longer way to a deadlock.
std::optional<TestPath> cut_to_use(const TestPath& whole, const Endings& endings,
                                   CoveredSet& covered_set, const Budget& budget) {
    std::optional<TestPath> cut = covered_set.useful_part(whole.arcs, endings, budget.room());
    if (cut && cut->ending == Ending::Deadlock && cut->arcs.size() > whole.arcs.size()) {
        return whole;
    }
    return cut;
}

} // namespace

TestPaths best_first(const TestPaths& pool, const Endings& endings, CoveredSet& covered_set,
                     Budget& budget) {
    std::priority_queue<RankedTest> ranking;
    for (std::size_t position = 0; position < pool.size(); ++position) {
        ranking.push({std::numeric_limits<double>::infinity(), position});
    }
    TestPaths taken;
    while (!ranking.empty() && budget.tests > 0) {
        checkpoint();
        RankedTest best = ranking.top();
        ranking.pop();
        std::optional<TestPath> test =
            cut_to_use(pool[best.position], endings, covered_set, budget);
        if (!test) {
            continue;
        }
        const std::size_t price = budget.steps == Budget::unlimited ? 0 : test->arcs.size();
        best.merit =
            static_cast<double>(covered_set.gain(test->arcs)) / static_cast<double>(price + 1);
        if (!ranking.empty() && best < ranking.top()) {
            ranking.push(best);
            continue;
        }
        covered_set.add(test->arcs);
        budget.spend(1, test->arcs.size());
        taken.push_back(std::move(*test));
    }
    return taken;
}

} // namespace tinct
