#include "testgen/generate/graph/router.hpp"

#include <algorithm>

namespace tinct {
namespace {

constexpr std::size_t near_states = 512;

} // namespace

Router::Router(const Condensation& condensation)
    : condensation_(&condensation), has_trees_(condensation.components.count),
      toward_hub_(condensation.graph.state_count(), none),
      from_hub_(condensation.graph.state_count(), {none, none}) {}

ArcPath Router::between(StateId from, StateId to) {
    if (from == to) {
        return {};
    }
    if (from == condensation_->members[condensation_->component_of(from)].front()) {
        return through_hub(from, to);
    }
    const Arrivals arrivals = search_forward(from, to, near_states);
    if (!arrivals.contains(to)) {
        return through_hub(from, to);
    }
    ArcPath walk;
    for (StateId state = to; state != from; state = arrivals.at(state).source) {
        walk.push_back(arrivals.at(state).arc);
    }
    std::reverse(walk.begin(), walk.end());
    return walk;
}

Router::Arrivals Router::search_forward(StateId from, StateId to, std::size_t most_states) const {
    const StateGraph& graph = condensation_->graph;
    Arrivals arrivals{{from, {none, none}}};
    std::vector<StateId> queue{from};
    for (std::size_t next = 0;
         next < queue.size() && queue.size() < most_states && !arrivals.contains(to); ++next) {
        const StateId state = queue[next];
        for (const ArcId arc : graph.arcs_of(state)) {
            if (condensation_->is_internal(state, arc) &&
                arrivals.try_emplace(graph.target(arc), IncomingArc{state, arc}).second) {
                queue.push_back(graph.target(arc));
            }
        }
    }
    return arrivals;
}

void Router::build_trees(ComponentId component) {
    const StateId hub = condensation_->members[component].front();
    for (const auto& [state, arrival] : search_forward(hub, none, SIZE_MAX)) {
        from_hub_[state] = arrival;
    }
    search_backward(condensation_->incoming, {hub},
                    [&](const IncomingArc& arc, StateId /*target*/) {
                        if (condensation_->component_of(arc.source) != component ||
                            arc.source == hub || toward_hub_[arc.source] != none) {
                            return false;
                        }
                        toward_hub_[arc.source] = arc.arc;
                        return true;
                    });
    has_trees_[component] = true;
}

/// Turns off toward `to` at the first state that lies on the way from the hub to it.
ArcPath Router::through_hub(StateId from, StateId to) {
    if (!has_trees_[condensation_->component_of(from)]) {
        build_trees(condensation_->component_of(from));
    }
    std::unordered_map<StateId, ArcId> onward{{to, none}};
    for (StateId state = to; from_hub_[state].arc != none; state = from_hub_[state].source) {
        onward[from_hub_[state].source] = from_hub_[state].arc;
    }
    ArcPath walk;
    for (StateId state = from; state != to; state = condensation_->graph.target(walk.back())) {
        const auto known = onward.find(state);
        walk.push_back(known != onward.end() ? known->second : toward_hub_[state]);
    }
    return walk;
}

} // namespace tinct
