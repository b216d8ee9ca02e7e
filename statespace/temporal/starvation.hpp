#pragma once

#include "cpn/firing/run.hpp"

namespace tinct {

/// Events that a loop could take, and never does.
struct Starvation {
    /// Those of this process, or else those of the transition.
    std::optional<ProcessId> process;
    TransitionId transition = 0;
    /// If they are enabled at each step, weak fairness rules the loop out. Otherwise it takes
    /// strong.
    bool is_always_enabled = false;
};

/// The processes that the run's loop starves, or if there are none the transitions.
std::vector<Starvation> find_starvation(const PreparedNet& net, const Run& run);

} // namespace tinct
