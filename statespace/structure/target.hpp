#pragma once

// The markings that a query looks for, in terms of an unfolding.

#include "cpn/firing/evaluator.hpp"
#include "statespace/structure/unfolding.hpp"

namespace tinct {

/// It has no negations, so a part that comes true can only help the whole.
struct PtCondition {
    enum class Kind {
        And,
        Or,
        /// `sum` is at most `bound`.
        AtMost,
        /// `code` fails, or gives `sought` if that is set. It reads the places of `sum`.
        Code,
    };

    /// Without operands, this is true.
    Kind kind = Kind::And;
    std::vector<PtCondition> operands = {};
    PtSum sum = {};
    std::int64_t bound = 0;
    const Predicate* code = nullptr;
    std::optional<bool> sought = {};
};

struct PtTarget {
    /// Whether only dead markings count.
    bool is_dead = false;
    PtCondition condition = {};
};

/// The dead markings that are not final.
PtTarget deadlock_target(const Unfolding& unfolding);
/// The markings in which an inscription fails.
PtTarget failure_target(const Unfolding& unfolding);
/// Those in which a formula without temporal operators has this value. Throws `Inapplicable` where
/// the unfolding cannot tell which events it asks about.
PtTarget formula_target(const PreparedFormula& formula, bool sought, const Unfolding& unfolding);

/// The same without those in which its code fails.
PtCondition condition_of(const PreparedFormula& formula, const Unfolding& unfolding);
/// That the number of a bound is at most zero. Throws `Inapplicable` unless it is a sum of tokens.
PtCondition number_of(const PreparedFormula& bound, const Unfolding& unfolding);

/// Sets the flag of each place that the condition reads.
void mark_read_places(const PtCondition& condition, std::vector<bool>& is_read);

/// Tests conditions in markings of an unfolding. It serves one thread.
class ConditionTester {
public:
    explicit ConditionTester(const Unfolding& unfolding)
        : unfolding_(&unfolding), evaluator_(*unfolding.coloured) {}

    bool holds(const PtCondition& condition, const PtMarking& marking, Effort& effort);
    /// What the code of a condition gives. Nothing if it fails.
    std::optional<bool> run_code(const PtCondition& condition, const PtMarking& marking,
                                 Effort& effort);

private:
    const Unfolding* unfolding_;
    Evaluator evaluator_;
};

} // namespace tinct
