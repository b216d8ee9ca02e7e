#include "statespace/verify/ctl.hpp"

#include "statespace/analysis/predicates.hpp"

namespace tinct {

StateSet intersection(StateSet left, const StateSet& right) {
    for (std::size_t state = 0; state < left.size(); ++state) {
        left[state] = left[state] && right[state];
    }
    return left;
}

const StateSet& CtlChecker::states_of(const PreparedFormula& formula) {
    const auto known = known_.find(&formula);
    return known != known_.end() ? known->second
                                 : known_.emplace(&formula, compute(formula)).first->second;
}

StateSet CtlChecker::compute(const PreparedFormula& formula) {
    if (!is_temporal(formula)) {
        const auto test = [&](Situation& situation, Evaluator& evaluator) {
            return holds(formula, situation, evaluator);
        };
        return states_where(graph, test, workers_);
    }
    const StateSet& first = states_of(formula.operands.front());
    const StateSet& last = states_of(formula.operands.back());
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
StateSet CtlChecker::combine(const PreparedFormula& formula, bool deciding_value) {
    StateSet undecided = everywhere();
    for (const PreparedFormula& operand : formula.operands) {
        const StateSet& states = states_of(operand);
        undecided = intersection(undecided, deciding_value ? complement(states) : states);
    }
    return deciding_value ? complement(undecided) : undecided;
}

StateSet CtlChecker::everywhere() const {
    return complement(StateSet(graph.state_count()));
}

StateSet CtlChecker::with_successor_in(const StateSet& states) const {
    StateSet result(graph.state_count());
    for (const StateId state : graph.states()) {
        for (const ArcId arc : graph.arcs_of(state)) {
            result[state] = result[state] || states[graph.target(arc)];
        }
    }
    return result;
}

/// A state on the way joins the goal once one of its arcs, or all of them, lead into it.
StateSet CtlChecker::until(const StateSet& way, StateSet goal, bool on_all_paths) const {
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
