#pragma once

#include "statespace/graph/state_graph.hpp"

namespace tinct {

/// Arcs that follow each other from the initial state.
using Trace = std::vector<ArcId>;

/// A shortest trace to every state.
class ShortestTraces {
public:
    explicit ShortestTraces(const StateGraph& graph);

    Trace to(StateId state) const;

private:
    const StateGraph* graph_;
    std::vector<ArcId> arriving_arc_;
};

/// The error with the steps that lead to the state under it.
InputError with_trace(const InputError& error, const StateGraph& graph, StateId state);

} // namespace tinct
