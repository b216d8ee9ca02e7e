#include "statespace/check/ctl.hpp"

#include "statespace/graph/predicates.hpp"

namespace tinct {

StateFlags intersection(StateFlags left, const StateFlags& right) {
    for (std::size_t state = 0; state < left.size(); ++state) {
        left[state] = left[state] && right[state];
    }
    return left;
}

const StateFlags& CtlChecker::states_of(const PreparedFormula& formula) {
    const auto known = known_.find(&formula);
    return known != known_.end() ? known->second
                                 : known_.emplace(&formula, compute(formula)).first->second;
}

StateFlags CtlChecker::compute(const PreparedFormula& formula) {
    if (!is_temporal(formula)) {
        const auto test = [&](Situation& situation, Evaluator& evaluator) {
            return holds(formula, situation, evaluator);
        };
        return states_where(graph, test, context_);
    }
    const StateFlags& first = states_of(formula.operands.front());
    const StateFlags& last = states_of(formula.operands.back());
    switch (formula.connective) {
    case Connective::Not:
        return complement(first);
    case Connective::And:
    case Connective::Or:
        return combine(formula, formula.connective == Connective::Or);
    case Connective::Implies:
        return complement(intersection(first, complement(last)));
    case Connective::LeadsTo:
        return complement(
            until(everywhere(), intersection(first, complement(inevitably(last))), false));
    case Connective::EX:
        return with_successor_in(first);
    case Connective::AX:
        return complement(with_successor_in(complement(first)));
    case Connective::EF:
        return until(everywhere(), first, false);
    case Connective::AF:
        return inevitably(first);
    case Connective::EG:
        return complement(inevitably(complement(first)));
    case Connective::AG:
        return complement(until(everywhere(), complement(first), false));
    default:
        return until(first, last, formula.connective == Connective::AU);
    }
}

/// A conjunction or a disjunction: one operand with the deciding value gives the whole that value.
StateFlags CtlChecker::combine(const PreparedFormula& formula, bool deciding_value) {
    StateFlags undecided = everywhere();
    for (const PreparedFormula& operand : formula.operands) {
        const StateFlags& states = states_of(operand);
        undecided = intersection(undecided, deciding_value ? complement(states) : states);
    }
    return deciding_value ? complement(undecided) : undecided;
}

StateFlags CtlChecker::everywhere() const {
    return complement(StateFlags(graph.state_count()));
}

StateFlags CtlChecker::with_successor_in(const StateFlags& states) const {
    StateFlags result(graph.state_count());
    for (const StateId state : graph.states()) {
        for (const ArcId arc : graph.arcs_of(state)) {
            result[state] = result[state] || states[graph.target(arc)];
        }
    }
    return result;
}

/// A state on the way joins the goal once one of its arcs, or all of them, lead into it.
StateFlags CtlChecker::until(const StateFlags& way, StateFlags goal, bool on_all_paths) const {
    std::vector<std::uint32_t> arcs_wanted;
    std::vector<StateId> reached;
    for (const StateId state : graph.states()) {
        arcs_wanted.push_back(on_all_paths ? graph.arcs_of(state).size() : 1);
        if (goal[state]) {
            reached.push_back(state);
        }
    }
    search_backward(incoming_, std::move(reached), [&](const IncomingArc& arc, StateId /*target*/) {
        const bool joins = !goal[arc.source] && way[arc.source] && --arcs_wanted[arc.source] == 0;
        goal[arc.source] = goal[arc.source] || joins;
        return joins;
    });
    return goal;
}

} // namespace tinct
