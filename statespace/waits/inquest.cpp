#include "statespace/waits/inquest.hpp"

#include "statespace/explore.hpp"
#include "statespace/graph/incoming_arcs.hpp"
#include "statespace/graph/traces.hpp"
#include "statespace/search/watchdog.hpp"
#include "statespace/waits/directed_search.hpp"

#include <algorithm>

namespace tinct {
namespace {

constexpr std::uint64_t usual_limit_on_states = 1'000'000;

/// What can be said without a search.
Inquest first_look(const Suspicion& suspicion, const Facts& facts) {
    std::set<ActorId> actors;
    bool has_work_left = false;
    for (const auto& [actor, state] : suspicion) {
        if (!actors.insert(actor).second && !facts.chart(actor).has_threads()) {
            return {Inquest::Result::Refuted,
                    facts.cast().actors()[actor].name + " cannot be in two states at once"};
        }
        has_work_left = has_work_left || !facts.chart(actor).states[state].is_final;
    }
    return has_work_left ? Inquest()
                         : Inquest{Inquest::Result::Refuted, "all these states are final"};
}

class GraphExaminer {
public:
    GraphExaminer(const StateGraph& graph, const Cast& cast,
                  const std::set<Suspicion::value_type>& wanted)
        : graph_(graph), cast_(cast), incoming_(incoming_arcs(graph)), traces_(graph) {
        for (const StateId state : graph.states()) {
            const Marking marking = graph.marking(state);
            for (const auto& place : wanted) {
                is_there_[place].push_back(cast.is_in(place.first, place.second, marking));
            }
        }
        for (const auto& place : wanted) {
            can_leave_[place] = states_that_can_leave(place.first, place.second);
        }
    }

    Inquest decide(const Suspicion& suspicion) const {
        std::vector<StateId> reached(graph_.state_count());
        std::iota(reached.begin(), reached.end(), 0);
        for (const auto& place : suspicion) {
            std::erase_if(reached,
                          [&flags = is_there_.at(place)](StateId state) { return !flags[state]; });
        }
        if (reached.empty()) {
            return {Inquest::Result::Refuted, "they are never in these states at once"};
        }
        for (const auto& place : suspicion) {
            std::erase_if(reached,
                          [&flags = can_leave_.at(place)](StateId state) { return flags[state]; });
        }
        if (reached.empty()) {
            return {Inquest::Result::Refuted, "whenever they are in these states, one can get out"};
        }
        return {Inquest::Result::Confirmed, {}, replay(graph_, traces_.to(reached.front()))};
    }

private:
    std::vector<bool> states_that_can_leave(ActorId actor, StateIndex place) const {
        std::vector<bool> is_exit;
        for (const Event& event : graph_.events()) {
            is_exit.push_back(std::ranges::any_of(
                cast_.turns_in(event.transition, event.values()), [&](const Turn& turn) {
                    return turn.actor == actor && std::ranges::count(turn.step->from, place) > 0;
                }));
        }
        std::vector<bool> can_leave(graph_.state_count());
        std::vector<StateId> exits;
        for (const StateId state : graph_.states()) {
            for (const ArcId arc : graph_.arcs_of(state)) {
                if (is_exit[graph_.event_id(arc)] && !can_leave[state]) {
                    can_leave[state] = true;
                    exits.push_back(state);
                }
            }
        }
        search_backward(incoming_, std::move(exits),
                        [&](const IncomingArc& arc, StateId /*target*/) {
                            const bool is_new = !can_leave[arc.source];
                            can_leave[arc.source] = true;
                            return is_new;
                        });
        return can_leave;
    }

    const StateGraph& graph_;
    const Cast& cast_;
    const IncomingArcs incoming_;
    const ShortestTraces traces_;
    std::map<Suspicion::value_type, std::vector<bool>> is_there_;
    std::map<Suspicion::value_type, std::vector<bool>> can_leave_;
};

Inquest search_for(const Suspicion& suspicion, const Facts& facts, const Watchdog& watchdog,
                   Limit limit) {
    try {
        if (std::optional<Run> run = search_toward(suspicion, facts, watchdog.checkpoint())) {
            return {Inquest::Result::Confirmed, {}, std::move(run)};
        }
    } catch (const Watchdog::Stopped&) {
        limit = watchdog.reached();
    }
    return {Inquest::Result::Undecided,
            "the search met its limit: " + std::string(to_string(limit))};
}

} // namespace

std::vector<Inquest> examine(const std::vector<Suspicion>& suspicions, const NetPointer& net,
                             const Facts& facts, SearchOptions options, Workers& workers) {
    std::vector<Inquest> inquests;
    std::vector<std::size_t> open;
    std::set<Suspicion::value_type> wanted;
    for (const Suspicion& suspicion : suspicions) {
        if (inquests.emplace_back(first_look(suspicion, facts)).result ==
            Inquest::Result::Unchecked) {
            open.push_back(inquests.size() - 1);
            wanted.insert(suspicion.begin(), suspicion.end());
        }
    }
    if (open.empty()) {
        return inquests;
    }
    options.max_states = options.max_states.value_or(usual_limit_on_states);
    std::optional<StateGraph> graph = explore(net, options, workers);
    const Limit limit = graph->limit();
    if (limit == Limit::None) {
        const GraphExaminer examiner(*graph, facts.cast(), wanted);
        for (const std::size_t index : open) {
            inquests[index] = examiner.decide(suspicions[index]);
        }
        return inquests;
    }
    graph.reset();
    const Watchdog watchdog(options);
    workers.for_each(open.size(), [&](std::size_t index, unsigned /*worker*/) {
        inquests[open[index]] = search_for(suspicions[open[index]], facts, watchdog, limit);
    });
    return inquests;
}

} // namespace tinct
