// The methods that work on decision diagrams.

#include "statespace/portfolio/method.hpp"
#include "statespace/symbolic/counting.hpp"
#include "statespace/symbolic/diagram_sets.hpp"
#include "statespace/temporal/ctl_evidence.hpp"

namespace tinct {
namespace {

constexpr std::string_view by_saturation = "saturation";

/// Saturates a net before it turns to the questions.
class SymbolicMethod : public SearchMethod {
public:
    SymbolicMethod(const Problem& problem, const PtNet& net, std::vector<bool> is_variable,
                   const OrderStyle& style, Traits traits)
        : SearchMethod(traits), problem_(problem), net_(net), is_variable_(std::move(is_variable)),
          style_(style) {}

    void prepare(Effort& effort) final {
        require_equal_priorities(problem_);
        if (!saturation_) {
            saturation_.emplace(net_,
                                order_variables(net_, is_variable_, problem_.unfolding(), style_));
        }
        saturation_->reachable(effort);
    }

    double markings_so_far() const final {
        return saturation_ ? saturation_->markings_so_far() : 0;
    }

protected:
    const Problem& problem() const { return problem_; }
    const PtNet& net() const { return net_; }
    Saturation& saturation() { return saturation_.value(); }

    /// Where the answer needs no run. That can take far longer, and must not hold the answer up.
    void add_evidence(Solution& solution,
                      const std::function<std::optional<Lasso>(Effort&)>& find) const {
        constexpr std::int64_t for_all_queries = 4000 * Effort::per_millisecond;
        Effort effort(for_all_queries / static_cast<std::int64_t>(problem_.query_count()));
        try {
            solution.witness = find(effort);
        } catch (const Effort::Spent&) {
            solution.lacks_evidence = true;
        }
    }

private:
    const Problem& problem_;
    const PtNet& net_;
    std::vector<bool> is_variable_;
    OrderStyle style_;
    std::optional<Saturation> saturation_;
};

class SymbolicSearch final : public SymbolicMethod {
public:
    SymbolicSearch(const Problem& problem, const OrderStyle& style, double share)
        : SymbolicMethod(problem, problem.reduction().net,
                         connected_places(problem.reduction().net), style, {.share = share}),
          tester_(problem.unfolding()) {}

    std::optional<Solution> solve(QuestionId question, Effort& effort) override {
        if (!selector_) {
            selector_.emplace(saturation());
            tracer_.emplace(net(), saturation());
        }
        const NodeId all = saturation().reachable(effort);
        if (const auto* query = problem().query_if<BoundQuery>(question)) {
            return solve_bound(question, query->is_upper() ? 1 : -1, all, effort);
        }
        const PtTarget& target = problem().target(question);
        const NodeId candidates = target.is_dead ? dead_in(all, effort) : all;
        return Solution{by_saturation, run_to(target.condition, candidates, question, effort)};
    }

private:
    std::optional<Lasso> run_to(const PtCondition& condition, NodeId candidates,
                                QuestionId question, Effort& effort) {
        const std::optional<DiagramPath> marking =
            selector_->find(condition, candidates, tester_, effort);
        if (!marking) {
            return std::nullopt;
        }
        return Lasso{problem().events_of(tracer_->run_to(*marking, effort), question)};
    }

    Solution solve_bound(QuestionId question, int sign, NodeId all, Effort& effort) {
        const PtCondition& number = problem().number(question);
        if (!extremes_.contains(question)) {
            const std::int64_t best = selector_->greatest(scaled(number.sum, sign), all, effort);
            extremes_[question] = {PtCondition::Kind::AtMost, {}, scaled(number.sum, -sign), -best};
        }
        const PtCondition& is_extreme = extremes_[question];
        Solution solution{.method = by_saturation,
                          .bound = -sign * is_extreme.bound - number.bound};
        add_evidence(solution, [&](Effort& own) { return run_to(is_extreme, all, question, own); });
        return solution;
    }

    static PtSum scaled(PtSum sum, int factor) {
        for (PtTerm& term : sum) {
            term.factor *= factor;
        }
        return sum;
    }

    NodeId dead_in(NodeId set, Effort& effort) {
        if (net().transitions.empty()) {
            return set;
        }
        if (!needs_) {
            std::vector<PtTransition> needs;
            for (const PtTransition& transition : net().transitions) {
                needs.push_back({transition.inputs, {}, transition.inhibitors});
            }
            needs_ = saturation().relations().add(needs);
        }
        return selector_->where_disabled(*needs_, set, saturation().encoding().top(), effort);
    }

    ConditionTester tester_;
    std::optional<Selector> selector_;
    std::optional<Tracer> tracer_;
    std::optional<RelationId> needs_;
    /// For each bound, that its number has the best value.
    std::map<QuestionId, PtCondition> extremes_;
};

class SymbolicCount final : public SymbolicMethod {
public:
    SymbolicCount(const Problem& problem, const OrderStyle& style, double share, bool wants_bounds)
        : SymbolicMethod(problem, problem.fusion()->net,
                         {problem.fusion()->sizes.begin(), problem.fusion()->sizes.end()}, style,
                         {.share = share}),
          wants_bounds_(wants_bounds) {}

    std::optional<Solution> solve(QuestionId question, Effort& effort) override {
        if (problem().query_if<CountQuery>(question) == nullptr) {
            throw Inapplicable{};
        }
        if (!counter_) {
            counter_.emplace(*problem().fusion(), saturation());
        }
        ExactCount count = counter_->count(effort);
        if (wants_bounds_) {
            for (const IdRange colours : problem().unfolding().colours) {
                count.bounds.push_back(counter_->bounds_of(colours));
            }
        }
        return Solution{.method = by_saturation, .count = std::move(count)};
    }

private:
    bool wants_bounds_;
    std::optional<Counter> counter_;
};

class SymbolicChecker final : public SymbolicMethod {
public:
    SymbolicChecker(const Problem& problem, const OrderStyle& style, double share)
        : SymbolicMethod(problem, problem.exact_reduction()->net,
                         connected_places(problem.exact_reduction()->net), style,
                         {.share = share, .has_alternatives = true}) {}

    std::optional<Solution> solve(QuestionId question, Effort& effort) override {
        const auto* ctl = problem().query_if<CtlQuery>(question);
        const auto* ltl = problem().query_if<LtlQuery>(question);
        if (ctl == nullptr && ltl == nullptr) {
            throw Inapplicable{};
        }
        if (!graph_) {
            graph_.emplace(problem().unfolding(), *problem().exact_reduction(), saturation());
            checker_.emplace(sets_.emplace(*graph_));
        }
        graph_->charge_to(effort);
        return ctl != nullptr ? solve_ctl(*ctl->formula) : solve_ltl(*ltl->formula);
    }

private:
    Solution solve_ctl(const PreparedFormula& formula) {
        Solution solution{.method = by_saturation, .holds = checker_->holds_initially(formula)};
        checker_->add_idle_premises(formula, solution.idle_premises);
        add_evidence(solution, [&](Effort& effort) {
            graph_->charge_to(effort);
            return EvidenceFinder(*checker_).find(formula);
        });
        return solution;
    }

    Solution solve_ltl(const PreparedFormula& formula) {
        Automaton& automaton = automata_.try_emplace(&formula, formula).first->second;
        SymbolicProduct& product =
            products_.try_emplace(&formula, *graph_, automaton).first->second;
        const auto is_reachable = [&](const SymbolicProduct::States& states) {
            return sets_->has_initial_state(product.reaching(product.all(), states).front());
        };
        const bool has_bad_prefix = is_reachable(product.violations());
        const SymbolicProduct::States ends =
            has_bad_prefix ? product.violations() : product.fair_core(product.all());
        if (!is_reachable(ends)) {
            return {.method = by_saturation, .holds = true};
        }
        Solution solution{.method = by_saturation, .holds = false};
        add_evidence(solution, [&](Effort& effort) {
            graph_->charge_to(effort);
            SymbolicPath path(product);
            path.go_to(ends, product.all());
            if (!has_bad_prefix) {
                path.go_round(ends);
            }
            return path.lasso();
        });
        return solution;
    }

    std::optional<SymbolicGraph> graph_;
    std::optional<DiagramSets> sets_;
    std::optional<CtlChecker<DiagramSets>> checker_;
    std::map<const PreparedFormula*, Automaton> automata_;
    std::map<const PreparedFormula*, SymbolicProduct> products_;
};

} // namespace

MethodPointer symbolic_search_for(const Problem& problem, const OrderStyle& style, double share) {
    return std::make_unique<SymbolicSearch>(problem, style, share);
}

MethodPointer symbolic_count_for(const Problem& problem, const OrderStyle& style, double share,
                                 bool wants_bounds) {
    return std::make_unique<SymbolicCount>(problem, style, share, wants_bounds);
}

MethodPointer symbolic_checker_for(const Problem& problem, const OrderStyle& style, double share) {
    return std::make_unique<SymbolicChecker>(problem, style, share);
}

} // namespace tinct
