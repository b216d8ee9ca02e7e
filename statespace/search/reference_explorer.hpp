#pragma once

#include "statespace/graph/state_graph.hpp"
#include "statespace/system/lazy_graph.hpp"

namespace tinct {

/// The state graph by the plain firing rule, one marking at a time. It is slow and obviously
/// right; `explore` must give exactly the same graph.
StateGraph explore_plainly(const NetPointer& net, std::size_t max_states = none);

/// Expands all these states of the net's lazy graph, and then those nearest to them while at most
/// `max_states` are known. Each must follow from the initial state or from one before it. The
/// numbering is breadth-first over the arcs that the result has, as in any other graph.
StateGraph explore_around(const NetPointer& net, const std::shared_ptr<LazyGraph>& lazy,
                          std::span<const StateId> states, std::size_t max_states);

} // namespace tinct
