#pragma once

// The net's own predicates, evaluated over a graph. A failure is thrown with a trace to it.

#include "cpn/firing/situation.hpp"
#include "statespace/graph/state_graph.hpp"
#include "statespace/runtime/context.hpp"

namespace tinct {

/// For each state, whether `final` accepts it. All false in a net without `final`.
std::vector<bool> final_states(const StateGraph& graph, Context& context);

/// For each state of a complete graph, whether it passes the test. That is quicker if it is known
/// which places the test reads.
std::vector<bool> states_where(const StateGraph& graph, const SituationTest& test, Context& context,
                               const std::optional<std::vector<PlaceId>>& places = {});

/// For each of the states, whether the process has finished there.
std::vector<bool> has_finished(const StateGraph& graph, const PreparedProcess& process,
                               const std::vector<StateId>& states, Context& context);

/// For each event, whether it belongs to the process.
std::vector<bool> events_of(const StateGraph& graph, const PreparedProcess& process,
                            Context& context);

/// The dead markings, nearest first.
struct DeadMarkings {
    std::vector<StateId> final;
    std::vector<StateId> deadlocks;

    std::size_t count() const { return final.size() + deadlocks.size(); }
};

DeadMarkings find_dead_markings(const StateGraph& graph, Context& context);

/// For each arc, whether it meets the goal.
std::vector<bool> goal_arcs(const StateGraph& graph, const PreparedGoal& goal, Context& context);
/// The same by event, for a goal that reads no marking.
std::vector<bool> goal_events(const StateGraph& graph, const PreparedGoal& goal, Context& context);

/// The label of the arc's event.
std::string label_of(const StateGraph& graph, ArcId arc, Evaluator& evaluator);

/// By event.
std::vector<std::string> labels_of_events(const StateGraph& graph);

} // namespace tinct
