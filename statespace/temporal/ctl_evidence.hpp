#pragma once

#include "statespace/temporal/ctl.hpp"
#include "statespace/temporal/lasso.hpp"

namespace tinct {

/// Finds a run that shows why a formula is true, or false, in the initial marking, as far as one
/// run can.
template <typename Sets>
class EvidenceFinder {
public:
    explicit EvidenceFinder(CtlChecker<Sets>& checker)
        : checker_(checker), sets_(checker.sets()), path_(sets_) {}

    /// Nothing where the reason lies in all runs.
    std::optional<Lasso> find(const PreparedFormula& formula) {
        return explain(formula) ? std::optional(path_.lasso()) : std::nullopt;
    }

private:
    using Set = typename Sets::Set;

    static bool is_existential(Connective connective) {
        return connective == Connective::EX || connective == Connective::EF ||
               connective == Connective::EG || connective == Connective::EU;
    }

    bool holds_here(const PreparedFormula& formula) {
        return path_.is_at_start() ? checker_.holds_initially(formula)
                                   : path_.ends_in(checker_.states_of(formula));
    }

    Set where(const PreparedFormula& formula, bool value) {
        return checker_.states_where(formula, value);
    }

    /// Extends the path from its end. Tells whether a run can show the formula's value there.
    bool explain(const PreparedFormula& formula) {
        if (!is_temporal(formula)) {
            return true;
        }
        const bool value = holds_here(formula);
        switch (formula.connective) {
        case Connective::Not:
            return explain(formula.operands[0]);
        case Connective::And:
        case Connective::Or:
        case Connective::Implies:
            return explain_connective(formula, value);
        default:
            if (value != is_existential(formula.connective)) {
                return false;
            }
            explain_path(formula, value);
            return true;
        }
    }

    /// Follows the last operand that bears on the value and that a run can show.
    bool explain_connective(const PreparedFormula& formula, bool value) {
        bool is_shown_here = false;
        for (auto operand = formula.operands.rbegin(); operand != formula.operands.rend();
             ++operand) {
            const bool is_premise =
                formula.connective == Connective::Implies && &*operand == formula.operands.data();
            if ((holds_here(*operand) != is_premise) != value) {
                continue;
            }
            if (!is_temporal(*operand)) {
                is_shown_here = true;
            } else if (explain(*operand)) {
                return true;
            }
        }
        // Where one operand decides, the marking itself may be the reason.
        return is_shown_here && value != (formula.connective == Connective::And);
    }

    /// For an existential formula that is true, or a universal one that is false.
    void explain_path(const PreparedFormula& formula, bool value) {
        const PreparedFormula& first = formula.operands.front();
        const PreparedFormula& last = formula.operands.back();
        switch (formula.connective) {
        case Connective::EX:
        case Connective::AX:
            path_.step_into(where(first, value));
            break;
        case Connective::EF:
        case Connective::AG:
            path_.go_to(where(first, value), sets_.all());
            break;
        case Connective::EU:
            path_.go_to(where(last, true), where(first, true));
            break;
        case Connective::EG:
        case Connective::AF:
            return path_.stay_in(where(formula, value));
        case Connective::AU:
            if (!path_.go_to(sets_.intersection(where(first, false), where(last, false)),
                             where(last, false))) {
                path_.stay_in(where(formula, false));
            }
            return;
        default:
            const Set can_avoid = checker_.avoiding(last);
            path_.go_to(sets_.intersection(where(first, true), can_avoid), sets_.all());
            return path_.stay_in(can_avoid);
        }
        explain(last);
    }

    CtlChecker<Sets>& checker_;
    Sets& sets_;
    typename Sets::Path path_;
};

} // namespace tinct
