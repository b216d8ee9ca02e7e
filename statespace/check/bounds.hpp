#pragma once

#include "statespace/graph/state_graph.hpp"
#include "statespace/runtime/context.hpp"

namespace tinct {

/// What a place holds over all states. Time stamps are disregarded.
struct PlaceBounds {
    std::uint64_t most_tokens = 0;
    std::uint64_t fewest_tokens = 0;
    /// For each colour, the most and the fewest that there ever are.
    Multiset upper;
    Multiset lower;
};

/// For each place of the net, but not the clock.
std::vector<PlaceBounds> find_bounds(const StateGraph& graph, Context& context);

} // namespace tinct
