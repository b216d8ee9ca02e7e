#pragma once

#include "statespace/graph/components.hpp"
#include "statespace/runtime/context.hpp"
#include "testgen/criteria/test_path.hpp"

namespace tinct {

/// What any strategy needs to know about a graph, whatever the criterion.
class Condensation {
public:
    /// An arc from one component to another.
    struct Exit {
        StateId source;
        ArcId arc;
        ComponentId target;
    };

    Condensation(const StateGraph& state_graph, Context& context, bool open_ended = false);

    ComponentId component_of(StateId state) const { return components.of_state[state]; }
    /// Whether the arc, which starts at `source`, stays in its component.
    bool is_internal(StateId source, ArcId arc) const {
        return component_of(source) == component_of(graph.target(arc));
    }

    const StateGraph& graph;
    const IncomingArcs incoming;
    const Components components;
    /// By component, in rising order.
    const Groups<StateId> members;
    /// By component.
    const Groups<Exit> exits;
    const Endings endings;
};

} // namespace tinct
