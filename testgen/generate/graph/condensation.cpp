#include "testgen/generate/graph/condensation.hpp"

#include "statespace/graph/predicates.hpp"

namespace tinct {
namespace {

Groups<Condensation::Exit> exits_of(const StateGraph& graph, const Components& components) {
    const auto produce = [&](const auto& add) {
        for (const StateId state : graph.states()) {
            for (const ArcId arc : graph.arcs_of(state)) {
                const ComponentId target = components.of_state[graph.target(arc)];
                if (target != components.of_state[state]) {
                    add(components.of_state[state], Condensation::Exit{state, arc, target});
                }
            }
        }
    };
    return {components.count, produce};
}

} // namespace

Condensation::Condensation(const StateGraph& state_graph, Context& context, bool open_ended)
    : graph(state_graph), incoming(incoming_arcs(graph)), components(find_components(graph)),
      members(members_of(components)), exits(exits_of(graph, components)),
      endings(graph, incoming, final_states(graph, context), open_ended) {}

} // namespace tinct
