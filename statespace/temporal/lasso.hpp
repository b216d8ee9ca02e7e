#pragma once

#include "cpn/firing/run.hpp"
#include "statespace/runtime/watchdog.hpp"

namespace tinct {

/// Events from the initial marking on, which have not been replayed yet.
struct Lasso {
    std::vector<Event> events = {};
    /// If they repeat for ever, from which position on.
    std::optional<std::size_t> loop = {};
};

/// A counterexample to a formula of LTL, without the steps that it can do without. It goes round a
/// fair loop, or ends in a dead marking, or ends where the formula fails however it goes on.
///
/// That is confirmed from the meaning of the operators, without an automaton, and the result is
/// replayed by the plain rule. Shortening takes at most a quarter of the time that is left.
Run shorten_counterexample(const PreparedNet& net, const PreparedFormula& ltl, const Lasso& lasso,
                           const Limits& limits);

} // namespace tinct
