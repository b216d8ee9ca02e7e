#include "testgen/test_path.hpp"

namespace tinct {

Endings::Endings(const StateGraph& graph, const IncomingArcs& incoming,
                 const std::vector<bool>& final)
    : graph_(&graph), ending_(graph.state_count(), Ending::Open),
      next_arc_(graph.state_count(), none) {
    std::vector<StateId> finals;
    std::vector<StateId> deadlocks;
    for (const StateId state : graph.states()) {
        if (final[state] || graph.is_dead(state)) {
            (final[state] ? finals : deadlocks).push_back(state);
        }
    }
    spread(incoming, std::move(finals), Ending::Final);
    spread(incoming, std::move(deadlocks), Ending::Deadlock);
}

void Endings::spread(const IncomingArcs& incoming, std::vector<StateId> ends, Ending ending) {
    for (const StateId state : ends) {
        ending_[state] = ending;
    }
    search_backward(incoming, std::move(ends), [&](const IncomingArc& arc, StateId /*target*/) {
        if (ending_[arc.source] != Ending::Open) {
            return false;
        }
        ending_[arc.source] = ending;
        next_arc_[arc.source] = arc.arc;
        return true;
    });
}

TestPath Endings::finish(Trace arcs) const {
    StateId state = arcs.empty() ? initial_state : graph_->target(arcs.back());
    for (; next_arc_[state] != none; state = graph_->target(arcs.back())) {
        arcs.push_back(next_arc_[state]);
    }
    return {std::move(arcs), ending_[state]};
}

} // namespace tinct
