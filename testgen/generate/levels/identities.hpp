#pragma once

#include "statespace/graph/state_graph.hpp"

#include <map>
#include <unordered_map>

namespace tinct {

/// Numbers the markings and the events of several nets, so that those that read the same are equal.
/// The order of places and transitions does not matter, and neither do empty places.
class Identities {
public:
    std::uint32_t of_state(const StateGraph& graph, StateId state);
    std::uint32_t of_event(const StateGraph& graph, EventId event);

private:
    using Numbers = std::unordered_map<std::string, std::uint32_t>;

    std::uint32_t of_token(const PreparedNet& net, PlaceId place, Value colour);

    Numbers tokens_;
    Numbers markings_;
    Numbers events_;
    /// Saves putting a token into words again.
    std::map<const PreparedNet*, std::vector<std::unordered_map<Value, std::uint32_t>>> known_;
};

} // namespace tinct
