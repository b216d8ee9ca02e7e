#pragma once

#include "cpn/firing/situation.hpp"

#include <map>

namespace tinct {

/// Finds the states in which each part of a formula of CTL holds, as Clarke, Emerson and Sistla do.
/// Paths are maximal and fair: they end in a dead marking, or go on for ever and neglect no
/// constraint. Any finite path can be continued to such a one, so only `always` must heed fairness.
///
/// `Sets` is `GraphSets` or `DiagramSets`, and has all reachable states.
template <typename Sets>
class CtlChecker {
public:
    using Set = typename Sets::Set;

    explicit CtlChecker(Sets& sets) : sets_(sets) {}

    Sets& sets() { return sets_; }

    const Set& states_of(const PreparedFormula& formula) {
        const auto known = known_.find(&formula);
        return known != known_.end() ? known->second
                                     : known_.emplace(&formula, compute(formula)).first->second;
    }

    Set states_where(const PreparedFormula& formula, bool value) {
        return value ? states_of(formula) : sets_.complement(states_of(formula));
    }

    /// It leaves out the sets that it can do without.
    bool holds_initially(const PreparedFormula& formula) {
        const auto holds = [&](const PreparedFormula& operand) {
            return holds_initially(operand);
        };
        const std::vector<PreparedFormula>& operands = formula.operands;
        switch (is_temporal(formula) ? formula.connective : Connective::Condition) {
        case Connective::Not:
            return !holds(operands[0]);
        case Connective::And:
            return std::ranges::all_of(operands, holds);
        case Connective::Or:
            return std::ranges::any_of(operands, holds);
        case Connective::Implies:
            return !holds(operands[0]) || holds(operands[1]);
        case Connective::EF:
            return !sets_.is_empty(states_of(operands[0]));
        case Connective::AG:
            return sets_.is_empty(states_where(operands[0], false));
        default:
            return sets_.has_initial_state(states_of(formula));
        }
    }

    /// Those of leads-to that hold in no state.
    void add_idle_premises(const PreparedFormula& formula, std::vector<Span>& premises) {
        if (formula.connective == Connective::LeadsTo &&
            sets_.is_empty(states_of(formula.operands[0]))) {
            premises.push_back(formula.operands[0].span);
        }
        for (const PreparedFormula& operand : formula.operands) {
            add_idle_premises(operand, premises);
        }
    }

    /// The states from which some path never comes to the formula.
    Set avoiding(const PreparedFormula& formula) {
        return sets_.always(states_where(formula, false));
    }

private:
    Set compute(const PreparedFormula& formula) {
        if (!is_temporal(formula)) {
            return sets_.where(formula);
        }
        const PreparedFormula& first = formula.operands.front();
        const PreparedFormula& last = formula.operands.back();
        switch (formula.connective) {
        case Connective::Not:
            return states_where(first, false);
        case Connective::And:
        case Connective::Or:
            return combine(formula, formula.connective == Connective::Or);
        case Connective::Implies:
            return sets_.complement(
                sets_.intersection(states_of(first), states_where(last, false)));
        case Connective::LeadsTo:
            return never_reaching(sets_.intersection(states_of(first), avoiding(last)));
        case Connective::EX:
            return sets_.with_successor_in(states_of(first));
        case Connective::AX:
            return sets_.complement(sets_.with_successor_in(states_where(first, false)));
        case Connective::EF:
            return sets_.until(sets_.all(), states_of(first));
        case Connective::AF:
            return sets_.complement(avoiding(first));
        case Connective::EG:
            return sets_.always(states_of(first));
        case Connective::AG:
            return never_reaching(states_where(first, false));
        case Connective::EU:
            return sets_.until(states_of(first), states_of(last));
        default:
            return until_on_all_paths(first, last);
        }
    }

    Set never_reaching(const Set& states) {
        return sets_.complement(sets_.until(sets_.all(), states));
    }

    Set until_on_all_paths(const PreparedFormula& way, const PreparedFormula& goal) {
        const Set before_goal = states_where(goal, false);
        const Set astray = sets_.intersection(states_where(way, false), before_goal);
        const Set never_astray = sets_.complement(sets_.until(before_goal, astray));
        return sets_.intersection(never_astray, sets_.complement(avoiding(goal)));
    }

    /// A conjunction or a disjunction: one operand with the deciding value gives it to the whole.
    Set combine(const PreparedFormula& formula, bool deciding_value) {
        Set undecided = sets_.all();
        for (const PreparedFormula& operand : formula.operands) {
            undecided = sets_.intersection(undecided, states_where(operand, !deciding_value));
        }
        return deciding_value ? sets_.complement(undecided) : undecided;
    }

    Sets& sets_;
    std::map<const PreparedFormula*, Set> known_;
};

} // namespace tinct
