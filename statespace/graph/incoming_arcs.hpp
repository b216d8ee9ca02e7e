#pragma once

#include "statespace/graph/groups.hpp"
#include "statespace/graph/state_graph.hpp"

namespace tinct {

/// By target.
using IncomingArcs = Groups<IncomingArc>;

inline IncomingArcs incoming_arcs(const StateGraph& graph) {
    return {graph.state_count(), [&](const auto& add) {
                for (const StateId state : graph.states()) {
                    for (const ArcId arc : graph.arcs_of(state)) {
                        add(graph.target(arc), IncomingArc{state, arc});
                    }
                }
            }};
}

/// Searches breadth-first against the arcs. `enters(incoming, target)` is asked for each arc into
/// a state of the search, and tells whether the arc's source joins it.
template <typename Decision>
void search_backward(const IncomingArcs& incoming, std::vector<StateId> queue,
                     const Decision& enters) {
    for (std::size_t next = 0; next < queue.size(); ++next) {
        for (const IncomingArc& arc : incoming[queue[next]]) {
            if (enters(arc, queue[next])) {
                queue.push_back(arc.source);
            }
        }
    }
}

} // namespace tinct
