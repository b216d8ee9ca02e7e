#pragma once

#include "cpn/firing/run.hpp"
#include "statespace/graph/state_graph.hpp"

namespace tinct {

/// A shortest trace to every state.
class ShortestPaths {
public:
    explicit ShortestPaths(const StateGraph& graph);

    ArcPath to(StateId state) const;

private:
    const StateGraph* graph_;
    std::vector<ArcId> arriving_arc_;
};

using StateFilter = std::function<bool(StateId)>;

/// A shortest walk of at least one step to a state that `is_end` accepts, over states that
/// `may_pass` accepts. Empty if there is none.
ArcPath shortest_walk(const StateGraph& graph, StateId start, const StateFilter& is_end,
                      const StateFilter& may_pass);

/// The trace as the plain rule fires it, which must end where the graph says.
Run replay(const StateGraph& graph, const ArcPath& trace, std::optional<std::size_t> loop = {});

/// The error with the steps that lead to the state under it.
InputError with_trace(const InputError& error, const StateGraph& graph, StateId state);

} // namespace tinct
