#pragma once

// The tests of a suite as paths in the net's state space.

#include "statespace/graph/state_graph.hpp"
#include "statespace/runtime/context.hpp"
#include "statespace/search/search_options.hpp"
#include "testgen/suite/suite.hpp"

namespace tinct {

/// The whole state space if it can be had in half of the time, and else the part of it around the
/// tests, whose states are made on demand.
StateGraph graph_for(const NetPointer& net, const SuitePart& part, SearchOptions search,
                     Context& context);

/// The walk of each test. One that is no run of the net is refused, as a part of the suite `file`.
std::vector<ArcPath> walks_of(const SuitePart& part, const StateGraph& graph,
                              const std::string& file);

} // namespace tinct
