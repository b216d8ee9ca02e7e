#pragma once

#include "cpn/net/prepared_net.hpp"
#include "statespace/store/colour_table.hpp"

namespace tinct {

/// How far a place has come from its initial marking. An unbounded place is the usual reason for a
/// search that does not end.
struct Growth {
    std::string place;
    /// The most that it held in the latest states.
    std::uint64_t tokens;
    /// How many colours the search has met on it.
    std::uint64_t colours;
};

using StateLister = std::function<void(std::size_t index, Holdings& holdings)>;

/// The few places that have grown most, in tokens or in colours. `list` gives the latest states.
std::vector<Growth> fastest_growing(const PreparedNet& net, std::size_t latest_states,
                                    const StateLister& list,
                                    const std::vector<std::size_t>& colours);

class StateGraph;
/// Nothing for a complete graph.
std::vector<Growth> fastest_growing(const StateGraph& graph);

} // namespace tinct
