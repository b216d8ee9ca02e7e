#include "statespace/check/temporal_engines.hpp"

#include "statespace/system/lazy_graph.hpp"
#include "statespace/temporal/ctl_evidence.hpp"
#include "statespace/temporal/graph_sets.hpp"
#include "statespace/temporal/lasso_search.hpp"

namespace tinct {
namespace {

Verdict verdict_of_ctl(const PreparedFormula& formula, CtlChecker<GraphSets>& checker,
                       const PreparedNet& net) {
    // All parts are evaluated, so that an error in one never depends on the others.
    Verdict verdict{GraphSets::has_initial_state(checker.states_of(formula))};
    if (const std::optional<Lasso> lasso = EvidenceFinder(checker).find(formula)) {
        verdict.evidence = replay(net, lasso->events, lasso->loop);
    }
    checker.add_idle_premises(formula, verdict.idle_premises);
    return verdict;
}

Verdict verdict_of_ltl(const PreparedFormula& formula, const LassoSearch& decided,
                       const PreparedNet& net, const Limits& limits) {
    if (const std::optional<Lasso>& lasso = decided.counterexample()) {
        return {false, shorten_counterexample(net, formula, *lasso, limits)};
    }
    return {true};
}

/// The searches for some formulas, which take turns on one lazy graph.
class SharedLassoSearches {
public:
    SharedLassoSearches(const PreparedNet& net, const std::vector<Query>& queries,
                        std::uint64_t most_states)
        : graph_(net), most_states_(most_states), is_decided_(queries.size()) {
        for (const Query& query : queries) {
            searches_.emplace_back(AnyTransitionSystem(&graph_),
                                   *std::get<LtlQuery>(query).formula);
        }
    }

    std::uint64_t states() const { return graph_.state_count(); }
    bool is_all_decided() const { return std::ranges::all_of(is_decided_, std::identity()); }
    /// Null unless it is decided.
    const LassoSearch* result(std::size_t query) const {
        return is_decided_[query] ? &searches_[query] : nullptr;
    }

    void take_turns() {
        constexpr int states_in_a_turn = 256;
        for (std::size_t query = 0; query < searches_.size(); ++query) {
            for (int step = 0; step < states_in_a_turn && !is_decided_[query] && !is_full();
                 ++step) {
                Effort one_state(0);
                is_decided_[query] = searches_[query].advance(one_state);
            }
        }
        for (std::size_t query = 0; query < searches_.size() && is_full(); ++query) {
            is_decided_[query] = is_decided_[query] || searches_[query].conclude();
        }
    }

    bool is_full() const { return states() > most_states_; }

private:
    LazyGraph graph_;
    std::uint64_t most_states_;
    std::deque<LassoSearch> searches_;
    std::vector<bool> is_decided_;
};

} // namespace

Answers GraphEngine::search(const std::vector<Query>& queries, Context& context) const {
    const StateGraph graph = explore(net_, options_, context);
    Answers answers{std::vector<Verdict>(queries.size()), graph.state_count(), graph.limit(),
                    fastest_growing(graph)};
    if (!graph.is_complete()) {
        return answers;
    }
    std::optional<GraphSets> sets;
    std::optional<CtlChecker<GraphSets>> checker;
    const auto verdict_of = [&](const Query& query) {
        if (const auto* ltl = std::get_if<LtlQuery>(&query)) {
            LassoSearch search(AnyTransitionSystem(&graph), *ltl->formula);
            Effort unlimited;
            search.advance(unlimited);
            return verdict_of_ltl(*ltl->formula, search, *net_, context.limits());
        }
        if (!checker) {
            checker.emplace(sets.emplace(graph, context));
        }
        return verdict_of_ctl(*std::get<CtlQuery>(query).formula, *checker, *net_);
    };
    answers.limit = context.attempt([&] {
        context.report(Progress::of_phase("checking the properties"));
        std::ranges::transform(queries, answers.verdicts.begin(), verdict_of);
    });
    return answers;
}

Answers ProductEngine::search(const std::vector<Query>& queries, Context& context) const {
    require_purity(*net_);
    SharedLassoSearches searches(*net_, queries, options_.max_states.value_or(UINT64_MAX));
    context.report(Progress::of_phase("searching the product with the automaton"));
    Watchdog watchdog(options_.limits_within(context.limits()));
    watchdog.attempt([&] {
        while (!searches.is_all_decided() && !searches.is_full()) {
            searches.take_turns();
        }
    });
    Answers answers{std::vector<Verdict>(queries.size()), searches.states()};
    answers.limit = context.attempt([&] {
        for (std::size_t query = 0; query < queries.size(); ++query) {
            if (const LassoSearch* decided = searches.result(query)) {
                answers.verdicts[query] = verdict_of_ltl(
                    *std::get<LtlQuery>(queries[query]).formula, *decided, *net_, context.limits());
            }
        }
    });
    if (!searches.is_all_decided()) {
        answers.limit = searches.is_full() ? Limit::States : watchdog.reached();
    }
    return answers;
}

} // namespace tinct
