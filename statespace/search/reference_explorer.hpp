#pragma once

#include "statespace/graph/state_graph.hpp"

namespace tinct {

/// The state graph by the plain firing rule, one marking at a time. It is slow and obviously
/// right; `explore` must give exactly the same graph.
StateGraph explore_plainly(const NetPointer& net, std::size_t max_states = none);

/// Expands all these markings, and then what lies nearest to them. Each must follow from the
/// initial marking or from one before it. They are numbered first, so the order is not canonical.
StateGraph explore_around(const NetPointer& net, std::span<const Marking> markings,
                          std::size_t max_states);

} // namespace tinct
