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

/// Whether all fair runs satisfy the formula, which has `Connective::Ltl` at its top.
struct LtlQuery {
    const PreparedFormula* formula;
};

/// The greatest or the least value that a number has in any reachable marking.
struct BoundQuery {
    const PreparedFormula* bound;

    bool is_upper() const { return bound->connective == Connective::Supremum; }
};

/// How many states, arcs and dead markings there are.
struct CountQuery {};

using Query =
    std::variant<DeadlockQuery, ReachabilityQuery, CtlQuery, LtlQuery, BoundQuery, CountQuery>;

/// Whether one marking can answer it.
inline bool seeks_a_marking(const Query& query) {
    return std::holds_alternative<DeadlockQuery>(query) ||
           std::holds_alternative<ReachabilityQuery>(query);
}

inline bool is_about_runs(const Query& query) {
    return std::holds_alternative<CtlQuery>(query) || std::holds_alternative<LtlQuery>(query);
}

} // namespace tinct
