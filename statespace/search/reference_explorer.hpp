#pragma once

#include "statespace/graph/state_graph.hpp"

namespace tinct {

/// The state graph by the plain firing rule, one marking at a time. It is slow and obviously
/// right; `explore` must give exactly the same graph.
StateGraph explore_plainly(const NetPointer& net, std::size_t max_states = none);

} // namespace tinct
