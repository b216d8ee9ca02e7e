#include "statespace/check/verify.hpp"

#include "statespace/check/evidence.hpp"

#include <algorithm>

namespace tinct {
namespace {

/// A property that one marking decides.
struct ReachabilityQuery {
    const PreparedFormula* condition;
    /// The value of the condition to look for, and that of the property once it is found.
    bool sought;
    bool verdict;
};

std::optional<ReachabilityQuery> query_for(const PreparedFormula& formula) {
    if (formula.connective == Connective::Not) {
        const std::optional<ReachabilityQuery> inner = query_for(formula.operands[0]);
        return inner ? std::optional(
                           ReachabilityQuery{inner->condition, inner->sought, !inner->verdict})
                     : std::nullopt;
    }
    const bool is_reachability = formula.connective == Connective::EF;
    if ((is_reachability || formula.connective == Connective::AG) &&
        !is_temporal(formula.operands[0])) {
        return ReachabilityQuery{formula.operands.data(), is_reachability, is_reachability};
    }
    return std::nullopt;
}

void check_on_the_fly(const NetPointer& net, const SearchOptions& options, Context& context,
                      Verification& result) {
    std::vector<SituationTest> tests;
    std::vector<std::pair<Verdict*, bool>> verdicts;
    for (std::size_t index = 0; index < net->properties.size(); ++index) {
        if (const std::optional<ReachabilityQuery> query =
                query_for(net->properties[index].formula)) {
            tests.emplace_back([query](Situation& situation, Evaluator& evaluator) {
                return holds(*query->condition, situation, evaluator) == query->sought;
            });
            verdicts.emplace_back(&result.verdicts[index], query->verdict);
        }
    }
    if (tests.empty()) {
        return;
    }
    ReachabilityResult reached = find_markings(net, tests, options, context);
    for (std::size_t index = 0; index < tests.size(); ++index) {
        const auto [verdict, value_if_found] = verdicts[index];
        if (reached.runs[index]) {
            *verdict = {value_if_found, std::move(reached.runs[index])};
        } else if (reached.limit == Limit::None) {
            verdict->holds = !value_if_found;
        }
    }
    result = {std::move(result.verdicts), reached.states, reached.limit, reached.growth};
}

void add_idle_premises(const PreparedFormula& formula, CtlChecker& checker,
                       std::vector<Span>& premises) {
    if (formula.connective == Connective::LeadsTo) {
        const StateFlags& states = checker.states_of(formula.operands[0]);
        if (std::count(states.begin(), states.end(), true) == 0) {
            premises.push_back(formula.operands[0].span);
        }
    }
    for (const PreparedFormula& operand : formula.operands) {
        add_idle_premises(operand, checker, premises);
    }
}

void check_on_the_graph(const NetPointer& net, const SearchOptions& options, Context& context,
                        Verification& result) {
    const StateGraph graph = explore(net, options, context);
    result.states = std::max<std::uint64_t>(result.states, graph.state_count());
    if (!graph.is_complete()) {
        result.limit = graph.limit();
        result.growth = fastest_growing(graph);
        return;
    }
    CtlChecker checker(graph, context);
    for (std::size_t index = 0; index < net->properties.size(); ++index) {
        const PreparedFormula& formula = net->properties[index].formula;
        if (Verdict& verdict = result.verdicts[index]; !verdict.holds.has_value()) {
            verdict = {checker.states_of(formula)[initial_state], find_evidence(formula, checker)};
            add_idle_premises(formula, checker, verdict.idle_premises);
        }
    }
}

} // namespace

Verification verify(const NetPointer& net, const SearchOptions& options, Context& context) {
    Verification result{std::vector<Verdict>(net->properties.size())};
    check_on_the_fly(net, options, context, result);
    const auto is_open = [](const Verdict& verdict) {
        return !verdict.holds.has_value();
    };
    // Where the leaner search has met a limit, so would this one.
    if (result.limit == Limit::None && std::ranges::any_of(result.verdicts, is_open)) {
        check_on_the_graph(net, options, context, result);
    }
    return result;
}

} // namespace tinct
