#include "statespace/check/liveness.hpp"

namespace tinct {
namespace {

/// A transition is live when every component with no way out has an arc of it.
std::vector<TransitionId> live_in(const StateGraph& graph, const Groups<StateId>& members,
                                  const std::vector<ComponentId>& terminal) {
    // For each transition: in how many of the first terminal components it occurs without a gap.
    std::vector<std::uint32_t> streak(graph.net().transitions.size());
    std::vector<std::uint32_t> last_met(graph.events().size(), none);
    for (const std::uint32_t index : IdRange(0, terminal.size())) {
        for (const StateId state : members[terminal[index]]) {
            for (const ArcId arc : graph.arcs_of(state)) {
                if (std::uint32_t& met = last_met[graph.event_id(arc)]; met != index) {
                    met = index;
                    std::uint32_t& count = streak[graph.event(arc).transition];
                    count += count == index ? 1 : 0;
                }
            }
        }
    }
    std::vector<TransitionId> live;
    for (const TransitionId transition : IdRange(0, streak.size())) {
        if (streak[transition] == terminal.size()) {
            live.push_back(transition);
        }
    }
    return live;
}

} // namespace

Liveness find_liveness(const StateGraph& graph, const Components& components) {
    Liveness liveness;
    std::vector<bool> has_exit(components.count);
    for (const StateId state : IdRange(0, components.count > 1 ? graph.state_count() : 0)) {
        const ComponentId component = components.of_state[state];
        std::uint32_t exits = 0;
        for (const ArcId arc : graph.arcs_of(state)) {
            exits += components.of_state[graph.target(arc)] != component ? 1 : 0;
        }
        liveness.arcs_between_components += exits;
        has_exit[component] = has_exit[component] || exits > 0;
    }
    std::vector<ComponentId> terminal;
    for (const ComponentId component : IdRange(0, components.count)) {
        if (!has_exit[component]) {
            terminal.push_back(component);
        }
    }
    const Groups<StateId> members = members_of(components);
    if (terminal.size() == 1) {
        liveness.home_markings.assign(members[terminal[0]].begin(), members[terminal[0]].end());
    }
    liveness.live_transitions = live_in(graph, members, terminal);
    return liveness;
}

} // namespace tinct
