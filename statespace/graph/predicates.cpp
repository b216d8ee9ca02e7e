#include "statespace/graph/predicates.hpp"

#include "statespace/graph/traces.hpp"

#include <numeric>

namespace tinct {
namespace {

/// Tests items in parallel. `state_of` tells where a failing one is.
template <typename Test, typename StateOf>
std::vector<bool> test_all(std::size_t count, const StateGraph& graph, Context& context,
                           const Test& test, const StateOf& state_of) {
    std::vector<bool> results(count);
    context.workers().for_ranges(count,
                                 [&](std::size_t begin, std::size_t end, unsigned /*worker*/) {
                                     Evaluator evaluator(graph.net());
                                     for (const std::uint32_t item : IdRange(begin, end)) {
                                         try {
                                             results[item] = test(item, evaluator);
                                         } catch (const InputError& error) {
                                             throw with_trace(error, graph, state_of(item));
                                         }
                                     }
                                 });
    return results;
}

std::vector<bool> which_are_final(const std::vector<StateId>& states, const StateGraph& graph,
                                  Context& context) {
    if (!graph.net().final_marking) {
        return std::vector<bool>(states.size());
    }
    const std::vector<PlaceId> places = places_read_by(*graph.net().final_marking, graph.net());
    const auto is_final = [&](std::size_t index, Evaluator& evaluator) {
        return evaluator.is_final(graph.markings().on_places(states[index], places));
    };
    return test_all(states.size(), graph, context, is_final,
                    [&](std::size_t index) { return states[index]; });
}

/// Events are numbered in the order of their first arcs.
std::vector<ArcId> first_arcs_of_events(const StateGraph& graph) {
    std::vector<ArcId> first_arcs;
    for (const ArcId arc : graph.arcs()) {
        if (graph.event_id(arc) == first_arcs.size()) {
            first_arcs.push_back(arc);
        }
    }
    return first_arcs;
}

std::vector<bool> arcs_of_events(const StateGraph& graph, const std::vector<bool>& events,
                                 Context& context) {
    std::vector<bool> arcs(graph.arc_count());
    context.workers().for_ranges(graph.arc_count(),
                                 [&](std::size_t begin, std::size_t end, unsigned /*worker*/) {
                                     for (auto arc = static_cast<ArcId>(begin); arc < end; ++arc) {
                                         if (events[graph.event_id(arc)]) {
                                             arcs[arc] = true;
                                         }
                                     }
                                 });
    return arcs;
}

} // namespace

std::vector<bool> final_states(const StateGraph& graph, Context& context) {
    std::vector<StateId> states(graph.state_count());
    std::iota(states.begin(), states.end(), 0);
    return which_are_final(states, graph, context);
}

std::vector<bool> states_where(const StateGraph& graph, const SituationTest& test, Context& context,
                               const std::optional<std::vector<PlaceId>>& places) {
    const auto passes = [&](StateId state, Evaluator& evaluator) {
        std::vector<Event> enabled;
        for (const ArcId arc : graph.arcs_of(state)) {
            enabled.push_back(graph.event(arc));
        }
        Situation situation(enabled, [&] {
            return places ? graph.markings().on_places(state, *places) : graph.marking(state);
        });
        return test(situation, evaluator);
    };
    return test_all(graph.state_count(), graph, context, passes, std::identity());
}

std::vector<bool> has_finished(const StateGraph& graph, const PreparedProcess& process,
                               const std::vector<StateId>& states, Context& context) {
    const auto is_finished = [&](std::size_t index, Evaluator& evaluator) {
        return process.family->finished &&
               evaluator.has_finished(process, graph.marking(states[index]));
    };
    return test_all(states.size(), graph, context, is_finished,
                    [&](std::size_t index) { return states[index]; });
}

std::vector<bool> events_of(const StateGraph& graph, const PreparedProcess& process,
                            Context& context) {
    const auto belongs = [&](EventId id, Evaluator& evaluator) {
        const Event& event = graph.events()[id];
        return evaluator.belongs(process, event.transition, event.values());
    };
    return test_all(graph.events().size(), graph, context, belongs, [&](EventId event) {
        return graph.source(first_arcs_of_events(graph)[event]);
    });
}

DeadMarkings find_dead_markings(const StateGraph& graph, Context& context) {
    std::vector<StateId> dead;
    for (const StateId state : graph.states()) {
        if (graph.is_dead(state)) {
            dead.push_back(state);
        }
    }
    const std::vector<bool> is_final = which_are_final(dead, graph, context);
    DeadMarkings result;
    for (std::size_t index = 0; index < dead.size(); ++index) {
        (is_final[index] ? result.final : result.deadlocks).push_back(dead[index]);
    }
    return result;
}

std::vector<bool> goal_events(const StateGraph& graph, const PreparedGoal& goal, Context& context) {
    const auto meets = [&](EventId event, Evaluator& evaluator) {
        return evaluator.meets(goal, graph.events()[event], {}, {});
    };
    return test_all(graph.events().size(), graph, context, meets, [&](EventId event) {
        return graph.source(first_arcs_of_events(graph)[event]);
    });
}

std::vector<bool> goal_arcs(const StateGraph& graph, const PreparedGoal& goal, Context& context) {
    if (!reads_markings(goal)) {
        return arcs_of_events(graph, goal_events(graph, goal, context), context);
    }
    const auto meets = [&](ArcId arc, Evaluator& evaluator) {
        return concerns(goal, graph.event(arc).transition) &&
               evaluator.meets(goal, graph.event(arc), graph.marking(graph.source(arc)),
                               graph.marking(graph.target(arc)));
    };
    return test_all(graph.arc_count(), graph, context, meets,
                    [&](ArcId arc) { return graph.source(arc); });
}

std::string label_of(const StateGraph& graph, ArcId arc, Evaluator& evaluator) {
    try {
        return evaluator.label(graph.event(arc));
    } catch (const InputError& error) {
        throw with_trace(error, graph, graph.source(arc));
    }
}

std::vector<std::string> labels_of_events(const StateGraph& graph) {
    Evaluator evaluator(graph.net());
    std::vector<std::string> labels;
    for (const ArcId arc : first_arcs_of_events(graph)) {
        labels.push_back(label_of(graph, arc, evaluator));
    }
    return labels;
}

} // namespace tinct
