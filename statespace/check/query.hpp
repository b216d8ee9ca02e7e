#pragma once

// What can be asked of a net. A query holds formulas and no code, so that an engine can read it.

#include "cpn/net/prepared_net.hpp"

#include <variant>

namespace tinct {

/// Whether a dead marking that is not final can be reached.
struct DeadlockQuery {};

/// Whether a marking can be reached in which a condition has the value that is sought.
struct ReachabilityQuery {
    /// Without temporal operators.
    const PreparedFormula* condition;
    bool sought = true;
};

/// Whether the formula holds in the initial marking.
struct CtlQuery {
    const PreparedFormula* formula;
};

/// How many states, arcs and dead markings there are.
struct CountQuery {};

using Query = std::variant<DeadlockQuery, ReachabilityQuery, CtlQuery, CountQuery>;

} // namespace tinct
