#include "cpn/firing/situation.hpp"

#include <algorithm>

namespace tinct {
namespace {

bool is_enabled(const PreparedGoal& events, Situation& situation, Evaluator& evaluator) {
    static const Marking unread;
    const Marking& marking = reads_markings(events) ? situation.marking() : unread;
    return std::ranges::any_of(situation.enabled(), [&](const Event& event) {
        return evaluator.meets(events, event, marking, marking);
    });
}

} // namespace

bool is_deadlock(Situation& situation, Evaluator& evaluator) {
    return situation.is_dead() && !evaluator.is_final(situation.marking());
}

bool is_temporal(const PreparedFormula& formula) {
    return formula.connective >= Connective::LeadsTo ||
           std::ranges::any_of(formula.operands, is_temporal);
}

bool holds(const PreparedFormula& formula, Situation& situation, Evaluator& evaluator) {
    const auto is_true = [&](const PreparedFormula& operand) {
        return holds(operand, situation, evaluator);
    };
    switch (formula.connective) {
    case Connective::Condition:
        return evaluator.holds(formula.condition, {}, situation.marking(), situation.marking());
    case Connective::Deadlock:
        return is_deadlock(situation, evaluator);
    case Connective::Final:
        return evaluator.is_final(situation.marking());
    case Connective::Enabled:
        return is_enabled(formula.events, situation, evaluator);
    case Connective::Not:
        return !is_true(formula.operands[0]);
    case Connective::And:
        return std::ranges::all_of(formula.operands, is_true);
    case Connective::Or:
        return std::ranges::any_of(formula.operands, is_true);
    case Connective::Implies:
        return !is_true(formula.operands[0]) || is_true(formula.operands[1]);
    default:
        throw std::logic_error("a temporal formula was asked of one marking");
    }
}

} // namespace tinct
