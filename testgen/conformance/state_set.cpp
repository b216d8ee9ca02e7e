#include "testgen/conformance/state_set.hpp"

#include <algorithm>

namespace tinct {

bool StateSet::includes(StateId state) const {
    return std::ranges::binary_search(states_, state);
}

bool StateSet::are_explored() const {
    return std::ranges::all_of(states_,
                               [&](StateId state) { return model_->graph().is_expanded(state); });
}

std::vector<IncomingArc> StateSet::arcs_with(LabelId label) const {
    std::vector<IncomingArc> arcs;
    for (const StateId state : states_) {
        for (const ArcId arc : model_->graph().arcs_of(state)) {
            if (model_->label_of(arc) == label) {
                arcs.push_back({state, arc});
            }
        }
    }
    return arcs;
}

void StateSet::move(std::vector<IncomingArc> arcs) {
    states_.clear();
    for (const IncomingArc& taken : arcs) {
        states_.push_back(model_->graph().target(taken.arc));
    }
    std::ranges::sort(states_);
    states_.erase(std::unique(states_.begin(), states_.end()), states_.end());
    moves_.push_back(std::move(arcs));
}

std::vector<std::vector<IncomingArc>> StateSet::possible_arcs() const {
    std::vector<std::vector<IncomingArc>> possible = moves_;
    std::vector<StateId> reached = states_;
    for (auto arcs = possible.rbegin(); arcs != possible.rend(); ++arcs) {
        std::erase_if(*arcs, [&](const IncomingArc& taken) {
            return !std::ranges::binary_search(reached, model_->graph().target(taken.arc));
        });
        reached.clear();
        std::ranges::transform(*arcs, std::back_inserter(reached), &IncomingArc::source);
    }
    return possible;
}

ArcPath StateSet::walk() const {
    ArcPath walk;
    for (const std::vector<IncomingArc>& arcs : possible_arcs()) {
        const StateId state = end_of(model_->graph(), walk);
        walk.push_back(std::ranges::find(arcs, state, &IncomingArc::source)->arc);
    }
    return walk;
}

} // namespace tinct
