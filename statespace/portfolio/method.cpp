#include "statespace/portfolio/method.hpp"

#include "statespace/check/explicit_engines.hpp"
#include "statespace/check/tactical_walk.hpp"
#include "statespace/check/temporal_engines.hpp"
#include "statespace/structure/invariant_text.hpp"
#include "statespace/structure/stubborn_search.hpp"
#include "statespace/system/lazy_graph.hpp"
#include "statespace/temporal/lasso_search.hpp"

namespace tinct {
namespace {

class Walks final : public SearchMethod {
public:
    Walks(const PreparedNet& net, const std::vector<Query>& queries, std::uint64_t seed)
        : SearchMethod({.share = 0.5, .is_exhaustive = false}), net_(net), queries_(queries),
          seed_(seed), simulator_(net), schedules_(queries.size()) {}

    std::optional<Solution> solve(QuestionId question, Effort& effort) override {
        if (question == queries_.size() || !seeks_a_marking(queries_[question])) {
            throw Inapplicable{};
        }
        const MarkingTest test = test_for(queries_[question], net_);
        while (!effort.is_spent()) {
            WalkPlan plan = schedules_[question].next(seed_);
            plan.most_work = effort.left();
            const WalkOutcome outcome = try_walk(plan, test, simulator_);
            if (outcome.kind != WalkOutcome::Kind::Nothing) {
                return Solution{"random walks", Lasso{events_of_walk(plan, test, net_)}};
            }
            effort.charge(outcome.work + cost_of_start());
        }
        return std::nullopt;
    }

private:
    /// Each tactic takes each length. The lengths go round, and each time one further.
    struct Schedule {
        static constexpr std::uint64_t shortest = 64;

        WalkPlan next(std::uint64_t seed) {
            const WalkPlan plan{static_cast<Tactic>(walks % tactic_count), seed_of_run(seed, walks),
                                length};
            if (++walks % tactic_count == 0) {
                length *= 2;
            }
            if (length > longest) {
                length = shortest;
                longest = std::min<std::uint64_t>(2 * longest, 1U << 22U);
            }
            return plan;
        }

        std::uint64_t walks = 0;
        std::uint64_t length = shortest;
        std::uint64_t longest = 1024;
    };

    std::size_t cost_of_start() const {
        return 300 + 20 * initial_colours(net_) + 2 * net_.transitions.size();
    }

    const PreparedNet& net_;
    const std::vector<Query>& queries_;
    std::uint64_t seed_;
    ScratchSimulator simulator_;
    std::vector<Schedule> schedules_;
};

class ProductSearches final : public SearchMethod {
public:
    ProductSearches(const PreparedNet& net, const std::vector<Query>& queries)
        : SearchMethod({.share = 1.5}), net_(net), queries_(queries) {}

    std::optional<Solution> solve(QuestionId question, Effort& effort) override {
        const auto* query =
            question < queries_.size() ? std::get_if<LtlQuery>(&queries_[question]) : nullptr;
        if (query == nullptr) {
            throw Inapplicable{};
        }
        if (!graph_) {
            graph_.emplace(net_);
        }
        LassoSearch& search =
            searches_.try_emplace(question, AnyTransitionSystem(&*graph_), *query->formula)
                .first->second;
        if (!search.advance(effort)) {
            return std::nullopt;
        }
        Solution solution{ProductEngine::method, search.counterexample()};
        solution.holds = !solution.witness;
        solution.needs_no_unfolding = true;
        searches_.erase(question);
        return solution;
    }

private:
    const PreparedNet& net_;
    const std::vector<Query>& queries_;
    std::optional<LazyGraph> graph_;
    std::map<QuestionId, LassoSearch> searches_;
};

class StateEquations final : public SearchMethod {
public:
    StateEquations(const Problem& problem, bool is_reduced)
        : SearchMethod({.share = 0.5, .uses_wall_time = true, .is_exhaustive = false}),
          problem_(problem), is_reduced_(is_reduced) {}

    std::optional<Solution> solve(QuestionId question, Effort& effort) override {
        const PtTarget& target = problem_.target(question);
        const Unfolding& unfolding = problem_.unfolding();
        const PtNet& net = is_reduced_ ? problem_.reduction().net : unfolding.net;
        StateEquation& equation =
            equations_.try_emplace(question, unfolding, net, target).first->second;
        const std::optional<StructuralProof> proof =
            equation.refute(std::chrono::milliseconds(1 + effort.left() / Effort::per_millisecond));
        if (!proof) {
            return std::nullopt;
        }
        if (is_reduced_ || proof->needs_state_equation) {
            return Solution{"state equation"};
        }
        return Solution{.method = "invariants", .invariants = invariants_text(*proof, unfolding)};
    }

private:
    const Problem& problem_;
    bool is_reduced_;
    std::map<QuestionId, StateEquation> equations_;
};

class StubbornSearches final : public SearchMethod {
public:
    explicit StubbornSearches(const Problem& problem)
        : SearchMethod({.share = 0.5}), problem_(problem) {}

    std::optional<Solution> solve(QuestionId question, Effort& effort) override {
        require_equal_priorities(problem_);
        const PtTarget& target = problem_.target(question);
        const SearchOutcome outcome =
            searches_.try_emplace(question, problem_.unfolding(), problem_.reduction().net, target)
                .first->second.advance(effort);
        if (!outcome.is_decided) {
            return std::nullopt;
        }
        searches_.erase(question);
        Solution solution{"stubborn sets"};
        if (outcome.run) {
            solution.witness = {problem_.events_of(*outcome.run, question)};
        }
        return solution;
    }

private:
    const Problem& problem_;
    std::map<QuestionId, StubbornSearch> searches_;
};

} // namespace

MethodPointer walks_for(const PreparedNet& net, const std::vector<Query>& queries,
                        std::uint64_t seed) {
    return std::make_unique<Walks>(net, queries, seed);
}

MethodPointer product_search_for(const PreparedNet& net, const std::vector<Query>& queries) {
    return std::make_unique<ProductSearches>(net, queries);
}

MethodPointer state_equation_for(const Problem& problem, bool is_reduced) {
    return std::make_unique<StateEquations>(problem, is_reduced);
}

MethodPointer stubborn_search_for(const Problem& problem) {
    return std::make_unique<StubbornSearches>(problem);
}

void require_equal_priorities(const Problem& problem) {
    if (problem.unfolding().coloured->has_priorities()) {
        throw Inapplicable{"the net has priorities"};
    }
}

std::size_t initial_colours(const PreparedNet& net) {
    std::size_t colours = 0;
    for (const auto& [place, tokens] : net.initial_marking.marked()) {
        colours += tokens.entries().size();
    }
    return colours;
}

} // namespace tinct
