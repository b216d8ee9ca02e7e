#pragma once

#include "statespace/graph/components.hpp"
#include "statespace/graph/predicates.hpp"

namespace tinct {

/// The headline figures of a state graph.
struct Summary {
    std::uint64_t state_pairs = 0;
    Components components;
    DeadMarkings dead_markings;
    /// The number of state pairs of each of the net's goals.
    std::vector<std::uint64_t> goal_pairs;
    std::vector<TransitionId> unseen_transitions;
};

Summary summarise(const StateGraph& graph, Context& context);

/// The transitions that no arc of the graph carries.
std::vector<TransitionId> unseen_transitions(const StateGraph& graph);

} // namespace tinct
