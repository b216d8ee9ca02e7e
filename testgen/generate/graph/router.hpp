#pragma once

#include "statespace/system/forward_search.hpp"
#include "testgen/generate/graph/condensation.hpp"

namespace tinct {

/// Finds short walks between two states of one component.
///
/// Near states get a shortest walk. A full search for each test would be quadratic on a large
/// component with many exits, so far states are joined through the component's first state.
class Router {
public:
    explicit Router(const Condensation& condensation);

    ArcPath between(StateId from, StateId to);

private:
    ArcPath search_forward(StateId from, StateId to, std::size_t most_states);
    void build_trees(ComponentId component);
    ArcPath through_hub(StateId from, StateId to);

    const Condensation* condensation_;
    ForwardSearch<const StateGraph> search_;
    std::vector<bool> has_trees_;
    /// For each state: the next arc toward its component's hub, and the last arc from it.
    std::vector<ArcId> toward_hub_;
    std::vector<IncomingArc> from_hub_;
};

} // namespace tinct
