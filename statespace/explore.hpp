#pragma once

#include "statespace/analysis/growth.hpp"
#include "statespace/graph/state_graph.hpp"
#include "statespace/workers.hpp"

namespace tinct {

/// Searches breadth-first and keeps the graph. A run-time error of the net is thrown with the
/// shortest trace to it. At a limit, the graph of the states expanded so far is returned.
StateGraph explore(const NetPointer& net, const SearchOptions& options, Workers& workers);

struct StateCount {
    std::uint64_t states = 0;
    std::uint64_t arcs = 0;
    std::uint64_t dead_markings = 0;
    /// When there is one, the figures are lower bounds.
    Limit limit = Limit::None;
    /// Only at a limit.
    std::vector<Growth> growth = {};
};

/// Searches without keeping arcs, which is faster and takes far less memory.
StateCount count_states(const NetPointer& net, const SearchOptions& options, Workers& workers);

} // namespace tinct
