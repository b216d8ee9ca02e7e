#pragma once

#include "statespace/graph/state_graph.hpp"
#include "statespace/workers.hpp"

namespace tinct {

/// What a suite is to cover.
struct Criterion {
    enum class Kind { Transitions, Events, States, Pairs, Arcs, Deadlocks, Goal };

    Kind kind = Kind::Pairs;
    std::string name = "pairs";
    /// Points into the prepared net.
    const PreparedGoal* goal = nullptr;
};

/// The built-in criterion, or the goal of the net, with this name.
Criterion find_criterion(const PreparedNet& net, const std::string& name);

bool is_built_in_criterion(std::string_view name);

using ItemId = std::uint32_t;

/// The things that a criterion asks for, numbered, and where in the graph each can be covered.
struct Items {
    std::size_t count = 0;
    /// Each is empty, or holds an item or `none` for every arc or state.
    std::vector<ItemId> by_arc = {};
    std::vector<ItemId> by_state = {};

    ItemId of_arc(ArcId arc) const { return by_arc.empty() ? none : by_arc[arc]; }
    ItemId of_state(StateId state) const { return by_state.empty() ? none : by_state[state]; }
};

/// Only what occurs in the graph is an item.
Items find_items(const StateGraph& graph, const Criterion& criterion, Workers& workers);

/// The transitions, or the goal, that the criterion names and that never occur.
std::vector<std::string> never_occurring(const StateGraph& graph, const Criterion& criterion,
                                         const Items& items);

} // namespace tinct
