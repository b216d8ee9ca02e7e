#pragma once

namespace tinct {

/// What a formula is at its top.
enum class Connective {
    // Atoms.
    Condition,
    Deadlock,
    Final,
    Enabled,

    Not,
    And,
    Or,
    Implies,

    // One marking cannot decide any of those that follow. First come the operators of CTL.
    LeadsTo,
    EX,
    AX,
    EF,
    AF,
    EG,
    AG,
    EU,
    AU,

    /// Only at the top: its operand is a formula of LTL, which must hold of all runs.
    Ltl,
    /// An atom about the next step.
    Occurs,
    Equivalent,
    Next,
    Finally,
    Globally,
    Until,
    WeakUntil,
    Release,

    // Only at the top: the greatest and the least value of a number.
    Supremum,
    Infimum,
};

inline bool is_bound(Connective connective) {
    return connective == Connective::Supremum || connective == Connective::Infimum;
}

} // namespace tinct
