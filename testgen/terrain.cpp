#include "testgen/terrain.hpp"

#include "statespace/analysis/predicates.hpp"

namespace tinct {
namespace {

Groups<Terrain::Exit> exits_of(const StateGraph& graph, const Components& components) {
    const auto produce = [&](const auto& add) {
        for (const StateId state : graph.states()) {
            for (const ArcId arc : graph.arcs_of(state)) {
                const ComponentId target = components.of_state[graph.target(arc)];
                if (target != components.of_state[state]) {
                    add(components.of_state[state], Terrain::Exit{state, arc, target});
                }
            }
        }
    };
    return {components.count, produce};
}

} // namespace

Terrain::Terrain(const StateGraph& state_graph, Workers& workers, bool open_ended)
    : graph(state_graph), incoming(incoming_arcs(graph)), components(find_components(graph)),
      members(members_of(components)), exits(exits_of(graph, components)),
      endings(graph, incoming, final_states(graph, workers), open_ended) {}

} // namespace tinct
