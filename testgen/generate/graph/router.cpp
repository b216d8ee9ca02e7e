#include "testgen/generate/graph/router.hpp"

#include <algorithm>
#include <unordered_map>

namespace tinct {
namespace {

constexpr std::size_t near_states = 512;

} // namespace

Router::Router(const Condensation& condensation)
    : condensation_(&condensation), search_(condensation.graph),
      has_trees_(condensation.components.count),
      toward_hub_(condensation.graph.state_count(), none),
      from_hub_(condensation.graph.state_count(), {none, none}) {}

ArcPath Router::between(StateId from, StateId to) {
    if (from == to) {
        return {};
    }
    if (from == condensation_->members[condensation_->component_of(from)].front()) {
        return through_hub(from, to);
    }
    const ArcPath walk = search_forward(from, to, near_states);
    return walk.empty() ? through_hub(from, to) : walk;
}

/// Within the component.
ArcPath Router::search_forward(StateId from, StateId to, std::size_t most_states) {
    const auto role_of = [&](const Visit& visit, ArcId arc) {
        if (!condensation_->is_internal(visit.state, arc)) {
            return ArcRole::Barred;
        }
        return condensation_->graph.target(arc) == to ? ArcRole::Goal : ArcRole::Way;
    };
    return search_.find(from, role_of, [&](std::size_t /*expanded*/) {
        return search_.visits().size() < most_states;
    });
}

void Router::build_trees(ComponentId component) {
    const StateId hub = condensation_->members[component].front();
    search_forward(hub, none, SIZE_MAX);
    for (const Visit& visit : std::span(search_.visits()).subspan(1)) {
        from_hub_[visit.state] = {search_.visits()[visit.previous].state, visit.arrival};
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
