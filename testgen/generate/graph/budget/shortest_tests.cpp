#include "testgen/generate/graph/budget/shortest_tests.hpp"

namespace tinct {

ShortestTests::ShortestTests(const Condensation& condensation, const Items& items)
    : depths_(condensation.graph.state_count(), none), ways_(items.count, {{none}, UINT64_MAX}) {
    const StateGraph& graph = condensation.graph;
    const auto offer = [&](const Site& site, std::uint64_t steps, StateId last) {
        const Way way{site, steps + condensation.endings.distance(last)};
        return [this, way](ItemId item) {
            ways_[item] = way.length < ways_[item].length ? way : ways_[item];
        };
    };
    // States are numbered breadth-first, so each has its depth before its turn comes.
    depths_[initial_state] = 0;
    for (const StateId state : graph.states()) {
        items.visit_state(state, offer({state}, depths_[state], state));
        for (const ArcId arc : graph.arcs_of(state)) {
            const StateId target = graph.target(arc);
            depths_[target] = std::min(depths_[target], depths_[state] + 1);
            items.visit_arc(arc, offer({state, arc}, depths_[state] + 1, target));
        }
    }
}

} // namespace tinct
