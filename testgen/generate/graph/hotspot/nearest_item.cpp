#include "testgen/generate/graph/hotspot/nearest_item.hpp"

namespace tinct {

NearestItem::NearestItem(const Condensation& condensation, const ComponentWeights& weights)
    : condensation_(&condensation), weights_(&weights),
      distances_(condensation.graph.state_count()), spent_arcs_(condensation.graph.state_count()) {}

ArcPath NearestItem::from(StateId start) {
    const ComponentId component = condensation_->component_of(start);
    ArcPath walk;
    StateId state = start;
    while (!has_work(state)) {
        if (measured_ != component || allowance_ < 0) {
            measure(component);
            walk.clear();
        } else if (const ArcId arc = descending_arc(state); arc != none) {
            walk.push_back(arc);
        } else if (!walk.empty()) {
            walk.pop_back();
        }
        state = walk.empty() ? start : condensation_->graph.target(walk.back());
    }
    if (!weights_->is_state_open(state)) {
        walk.push_back(open_arc_of(state));
    }
    return walk;
}

ArcId NearestItem::open_arc_of(StateId state) {
    const IdRange arcs = condensation_->graph.arcs_of(state);
    for (std::uint32_t& spent = spent_arcs_[state]; spent < arcs.size(); ++spent) {
        const ArcId arc = arcs.first() + spent;
        if (weights_->is_arc_open(arc) && condensation_->is_internal(state, arc)) {
            return arc;
        }
    }
    return none;
}

bool NearestItem::has_work(StateId state) {
    return weights_->is_state_open(state) || open_arc_of(state) != none;
}

/// Raises the state's bound when there is no such arc.
ArcId NearestItem::descending_arc(StateId state) {
    const StateGraph& graph = condensation_->graph;
    std::uint32_t least = none;
    for (const ArcId arc : graph.arcs_of(state)) {
        if (condensation_->is_internal(state, arc) && graph.target(arc) != state) {
            least = std::min(least, distances_[graph.target(arc)]);
            if (least < distances_[state]) {
                return arc;
            }
        }
    }
    distances_[state] = least + 1;
    allowance_ -= graph.arcs_of(state).size();
    return none;
}

void NearestItem::measure(ComponentId component) {
    measured_ = component;
    allowance_ = 0;
    std::vector<StateId> with_work;
    for (const StateId state : condensation_->members[component]) {
        allowance_ += condensation_->graph.arcs_of(state).size();
        distances_[state] = has_work(state) ? 0 : none;
        if (distances_[state] == 0) {
            with_work.push_back(state);
        }
    }
    const auto enters = [&](const IncomingArc& arc, StateId target) {
        if (condensation_->component_of(arc.source) != component ||
            distances_[arc.source] != none) {
            return false;
        }
        distances_[arc.source] = distances_[target] + 1;
        return true;
    };
    search_backward(condensation_->incoming, std::move(with_work), enters);
}

} // namespace tinct
