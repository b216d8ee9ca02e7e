#include "statespace/check/explicit_engines.hpp"

#include <atomic>

namespace tinct {
namespace {

/// A search that has found no run has shown that there is none, unless it has met a limit.
Verdict verdict_of_search(std::optional<Run> run, Limit limit) {
    if (run) {
        return {true, std::move(run)};
    }
    return limit == Limit::None ? Verdict{false} : Verdict{};
}

std::int64_t number_in(BoundQuery query, Situation& situation, Evaluator& evaluator) {
    const Marking& marking = situation.marking();
    return evaluator.value(query.bound->condition, {}, marking, marking).as_int();
}

/// The best value of a bound's number in the markings that have been tested, on any thread.
class BestValue {
public:
    BestValue(BoundQuery query, const PreparedNet& net)
        : query_(query), places_(places_read_by(query.bound->condition, net)) {}

    std::optional<std::int64_t> value() const {
        return best_ != unknown ? std::optional(best_ * sign()) : std::nullopt;
    }

    /// No marking passes it, so the search goes through all.
    MarkingTest observer() {
        const auto observe = [this](Situation& situation, Evaluator& evaluator) {
            const std::int64_t value = number_in(query_, situation, evaluator) * sign();
            std::int64_t best = best_;
            while (value > best && !best_.compare_exchange_weak(best, value)) {
            }
            return false;
        };
        return {observe, false, places_};
    }

private:
    /// The integers of CPN ML have fewer bits.
    static constexpr std::int64_t unknown = INT64_MIN;

    std::int64_t sign() const { return query_.is_upper() ? 1 : -1; }

    BoundQuery query_;
    std::vector<PlaceId> places_;
    std::atomic<std::int64_t> best_ = unknown;
};

} // namespace

MarkingTest test_for(const Query& query, const PreparedNet& net) {
    if (std::holds_alternative<DeadlockQuery>(query)) {
        return {is_deadlock, true};
    }
    const auto wanted = std::get<ReachabilityQuery>(query);
    const auto is_sought = [wanted](Situation& situation, Evaluator& evaluator) {
        return holds(*wanted.condition, situation, evaluator) == wanted.sought;
    };
    return {is_sought, false, places_read_by(*wanted.condition, net)};
}

MarkingTest test_for(BoundQuery query, std::int64_t value, const PreparedNet& net) {
    const auto has_value = [query, value](Situation& situation, Evaluator& evaluator) {
        return number_in(query, situation, evaluator) == value;
    };
    return {has_value, false, places_read_by(query.bound->condition, net)};
}

bool OnTheFlyEngine::accepts(const Query& query) const {
    return seeks_a_marking(query) || std::holds_alternative<BoundQuery>(query);
}

Answers OnTheFlyEngine::search(const std::vector<Query>& queries, Context& context) const {
    std::vector<MarkingTest> tests;
    std::map<std::size_t, BestValue> bounds;
    for (const Query& query : queries) {
        const auto* bound = std::get_if<BoundQuery>(&query);
        tests.push_back(
            bound != nullptr
                ? bounds.try_emplace(tests.size(), *bound, *net_).first->second.observer()
                : test_for(query, *net_));
    }
    ReachabilityResult reached = find_markings(net_, tests, options_, context);
    Answers answers{{}, reached.states, reached.limit, std::move(reached.growth)};
    for (std::optional<Run>& run : reached.runs) {
        answers.verdicts.push_back(verdict_of_search(std::move(run), reached.limit));
    }
    for (const auto& [position, best] : bounds) {
        Verdict& verdict = answers.verdicts[position] = {};
        (reached.limit == Limit::None ? verdict.bound : verdict.bound_so_far) = best.value();
    }
    add_runs_to_bounds(queries, answers.verdicts, context);
    return answers;
}

/// A second search, since only now are the values known.
void OnTheFlyEngine::add_runs_to_bounds(const std::vector<Query>& queries,
                                        std::vector<Verdict>& verdicts, Context& context) const {
    std::vector<MarkingTest> tests;
    std::vector<Verdict*> of_bounds;
    for (std::size_t position = 0; position < queries.size(); ++position) {
        if (const std::optional<std::int64_t> value = verdicts[position].bound) {
            tests.push_back(test_for(std::get<BoundQuery>(queries[position]), *value, *net_));
            of_bounds.push_back(&verdicts[position]);
        }
    }
    if (tests.empty()) {
        return;
    }
    SearchOptions options = options_;
    options.deadline.reset();
    ReachabilityResult reached = find_markings(net_, tests, options, context);
    for (std::size_t test = 0; test < tests.size(); ++test) {
        of_bounds[test]->evidence = std::move(reached.runs[test]);
    }
}

Answers CountingEngine::search(const std::vector<Query>& queries, Context& context) const {
    const StateCount count = count_states(net_, options_, context);
    Verdict verdict;
    verdict.count = count;
    return {std::vector(queries.size(), verdict), count.states, count.limit, count.growth};
}

Answers WalkEngine::search(const std::vector<Query>& queries, Context& context) const {
    RandomSearch found = search_by_walks(*net_, style_, seed_, options_, context);
    return {.verdicts =
                std::vector(queries.size(), verdict_of_search(std::move(found.run), found.limit)),
            .limit = found.limit,
            .walks = found.walks,
            .walked_steps = found.steps};
}

} // namespace tinct
