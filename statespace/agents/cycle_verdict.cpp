#include "statespace/agents/cycle_verdict.hpp"

#include "statespace/agents/directed_search.hpp"
#include "statespace/graph/incoming_arcs.hpp"
#include "statespace/graph/traces.hpp"
#include "statespace/runtime/context.hpp"
#include "statespace/search/explore.hpp"

#include <algorithm>
#include <deque>

namespace tinct {
namespace {

constexpr std::uint64_t usual_limit_on_states = 1'000'000;

/// What can be said without a search.
CycleVerdict first_look(const CandidateCycle& candidate_cycle, const AgentStructure& structure) {
    std::set<ActorId> actors;
    bool has_work_left = false;
    for (const auto& [actor, state] : candidate_cycle) {
        if (!actors.insert(actor).second && !structure.chart(actor).has_threads()) {
            return {CycleVerdict::Result::Refuted,
                    structure.view().actors()[actor].name + " cannot be in two states at once"};
        }
        has_work_left = has_work_left || !structure.chart(actor).states[state].is_final;
    }
    return has_work_left
               ? CycleVerdict()
               : CycleVerdict{CycleVerdict::Result::Refuted, "all these states are final"};
}

class GraphExaminer {
public:
    GraphExaminer(const StateGraph& graph, const AgentView& view,
                  const std::set<CandidateCycle::value_type>& wanted)
        : graph_(graph), view_(view), incoming_(incoming_arcs(graph)), traces_(graph) {
        for (const StateId state : graph.states()) {
            const Marking marking = graph.marking(state);
            for (const auto& place : wanted) {
                is_there_[place].push_back(view.is_in(place.first, place.second, marking));
            }
        }
        for (const auto& place : wanted) {
            can_leave_[place] = states_that_can_leave(place.first, place.second);
        }
    }

    CycleVerdict decide(const CandidateCycle& candidate_cycle) const {
        std::vector<StateId> reached(graph_.state_count());
        std::iota(reached.begin(), reached.end(), 0);
        for (const auto& place : candidate_cycle) {
            checkpoint();
            std::erase_if(reached,
                          [&flags = is_there_.at(place)](StateId state) { return !flags[state]; });
        }
        if (reached.empty()) {
            return {CycleVerdict::Result::Refuted, "they are never in these states at once"};
        }
        for (const auto& place : candidate_cycle) {
            std::erase_if(reached,
                          [&flags = can_leave_.at(place)](StateId state) { return flags[state]; });
        }
        if (reached.empty()) {
            return {CycleVerdict::Result::Refuted,
                    "whenever they are in these states, one can get out"};
        }
        return {CycleVerdict::Result::Confirmed, {}, replay(graph_, traces_.to(reached.front()))};
    }

private:
    std::vector<bool> states_that_can_leave(ActorId actor, StateIndex place) const {
        std::vector<bool> is_exit;
        for (const Event& event : graph_.events()) {
            is_exit.push_back(std::ranges::any_of(
                view_.turns_in(event.transition, event.values()), [&](const Turn& turn) {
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
    const AgentView& view_;
    const IncomingArcs incoming_;
    const ShortestPaths traces_;
    std::map<CandidateCycle::value_type, std::vector<bool>> is_there_;
    std::map<CandidateCycle::value_type, std::vector<bool>> can_leave_;
};

CycleVerdict search_for(const CandidateCycle& candidate_cycle, const AgentStructure& structure,
                        Watchdog& watchdog, Limit limit) {
    std::optional<Run> run;
    if (!watchdog.attempt([&] { run = search_toward(candidate_cycle, structure); })) {
        limit = watchdog.reached();
    }
    if (run) {
        return {CycleVerdict::Result::Confirmed, {}, std::move(run)};
    }
    return {CycleVerdict::Result::Undecided,
            "the search met its limit: " + std::string(to_string(limit))};
}

} // namespace

std::vector<CycleVerdict> examine(const std::vector<CandidateCycle>& candidate_cycles,
                                  const NetPointer& net, const AgentStructure& structure,
                                  SearchOptions options, Context& context) {
    std::vector<CycleVerdict> verdicts;
    std::deque<std::size_t> open;
    std::set<CandidateCycle::value_type> wanted;
    for (const CandidateCycle& candidate_cycle : candidate_cycles) {
        if (verdicts.emplace_back(first_look(candidate_cycle, structure)).result ==
            CycleVerdict::Result::Unchecked) {
            open.push_back(verdicts.size() - 1);
            wanted.insert(candidate_cycle.begin(), candidate_cycle.end());
        }
    }
    if (open.empty()) {
        return verdicts;
    }
    options.max_states = options.max_states.value_or(usual_limit_on_states);
    std::optional<StateGraph> graph = explore(net, options, context);
    const auto decide_open = [&] {
        const GraphExaminer examiner(*graph, structure.view(), wanted);
        for (; !open.empty(); open.pop_front()) {
            verdicts[open.front()] = examiner.decide(candidate_cycles[open.front()]);
        }
    };
    const Limit limit = graph->is_complete() ? context.attempt(decide_open) : graph->limit();
    if (open.empty()) {
        return verdicts;
    }
    graph.reset();
    Watchdog watchdog(context.limits());
    context.workers().for_each(open.size(), [&](std::size_t index, unsigned /*worker*/) {
        verdicts[open[index]] =
            search_for(candidate_cycles[open[index]], structure, watchdog, limit);
    });
    return verdicts;
}

} // namespace tinct
