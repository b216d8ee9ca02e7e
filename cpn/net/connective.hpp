#pragma once

namespace tinct {

/// What a formula of CTL is at its top.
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

    // Temporal operators, from here on.
    LeadsTo,
    EX,
    AX,
    EF,
    AF,
    EG,
    AG,
    EU,
    AU,
};

} // namespace tinct
