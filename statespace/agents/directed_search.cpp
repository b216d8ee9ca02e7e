#include "statespace/agents/directed_search.hpp"

#include "cpn/source/checkpoint.hpp"
#include "statespace/agents/stuck_actors.hpp"
#include "statespace/graph/state_graph.hpp"
#include "statespace/system/forward_search.hpp"
#include "statespace/system/lazy_graph.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace tinct {
namespace {

/// Bounds the markings that one attempt looks at.
constexpr std::size_t most_stored_places = 3'000'000;
constexpr std::uint32_t out_of_reach = 1'000'000;

/// For each state of the actor, the fewest steps to the goal.
std::vector<std::uint32_t> distances_to(StateIndex goal, ActorId actor,
                                        const AgentStructure& structure) {
    std::vector<std::uint32_t> distances(structure.chart(actor).states.size(), out_of_reach);
    distances[goal] = 0;
    for (bool has_changed = true; std::exchange(has_changed, false);) {
        for (auto step = structure.steps(actor).rbegin(); step != structure.steps(actor).rend();
             ++step) {
            for (const StateIndex source : (*step)->from) {
                for (const StateIndex target : (*step)->to) {
                    has_changed = has_changed || distances[target] + 1 < distances[source];
                    distances[source] = std::min(distances[source], distances[target] + 1);
                }
            }
        }
    }
    return distances;
}

/// The channels, resources and shared variables that the actor has to do with, by kind and number.
std::set<std::pair<int, std::size_t>> ties_of(ActorId actor, const AgentStructure& structure) {
    std::set<std::pair<int, std::size_t>> ties;
    for (const ChartStep* step : structure.steps(actor)) {
        if (step->role != ChartStep::Role::Alone) {
            ties.emplace(0, step->channel);
        }
        for (const std::size_t resource : structure.chart(actor).wanted_by(*step)) {
            ties.emplace(1, resource);
        }
        if (step->reads_shared || step->writes_shared) {
            ties.emplace(2, 0);
        }
    }
    return ties;
}

std::set<ActorId> with_neighbours(std::set<ActorId> circle, const AgentStructure& structure) {
    std::set<std::pair<int, std::size_t>> ties;
    for (const ActorId actor : circle) {
        ties.merge(ties_of(actor, structure));
    }
    for (ActorId actor = 0; actor < structure.view().actors().size(); ++actor) {
        if (std::ranges::any_of(ties_of(actor, structure),
                                [&](const auto& tie) { return ties.contains(tie); })) {
            circle.insert(actor);
        }
    }
    return circle;
}

/// In it a timeout counts as enabled, whatever else is.
PreparedNet without_priorities(PreparedNet net) {
    for (PreparedTransition& transition : net.transitions) {
        transition.priority = 0;
    }
    return net;
}

class DirectedSearch {
public:
    DirectedSearch(const CandidateCycle& candidate_cycle, const AgentStructure& structure)
        : candidate_cycle_(candidate_cycle), structure_(structure), view_(structure.view()),
          net_without_priorities_(without_priorities(view_.net())),
          rule_without_priorities_(net_without_priorities_) {
        for (const auto& [actor, state] : candidate_cycle) {
            distances_.push_back(distances_to(state, actor, structure));
        }
    }

    std::optional<Run> among(const std::set<ActorId>& circle) {
        visits_.clear();
        seen_.clear();
        agenda_.clear();
        meet({initial_state});
        const std::size_t most_visits =
            std::max<std::size_t>(most_stored_places / view_.net().places.size(), 2000);
        while (!agenda_.empty() && visits_.size() < most_visits) {
            checkpoint();
            const auto [distance, depth, position] = agenda_.extract(agenda_.begin()).value();
            if (distance == 0 && are_stuck(graph_.marking(visits_[position].state))) {
                return run_to(position);
            }
            expand(position, distance, circle);
        }
        return std::nullopt;
    }

private:
    std::uint32_t distance_from(const Marking& marking) const {
        std::uint32_t sum = 0;
        for (std::size_t index = 0; index < candidate_cycle_.size() && sum < out_of_reach;
             ++index) {
            std::uint32_t least = out_of_reach;
            for (const StateIndex state : view_.states_of(candidate_cycle_[index].first, marking)) {
                least = std::min(least, distances_[index][state]);
            }
            sum += least;
        }
        return sum;
    }

    /// Returns the state's distance, or `out_of_reach` if it has been met before.
    std::uint32_t meet(const Visit& visit) {
        const std::uint32_t distance = distance_from(graph_.marking(visit.state));
        if (distance >= out_of_reach || !seen_.insert(visit.state).second) {
            return out_of_reach;
        }
        agenda_.emplace(distance, visit.steps, visits_.size());
        visits_.push_back(visit);
        return distance;
    }

    /// It stops at the first gain, and keeps the marking for later, so that a long cycle stays
    /// cheap.
    void expand(std::uint32_t position, std::uint32_t distance, const std::set<ActorId>& circle) {
        const Visit from = visits_[position];
        for (const ArcId arc : arcs_to_try(from.state, circle)) {
            if (meet({graph_.target(arc), arc, position, from.steps + 1}) < distance) {
                agenda_.emplace(distance, from.steps, position);
                return;
            }
        }
    }

    /// Those outside may have to go first: a broadcast must be delivered, and a timeout comes last.
    std::vector<ArcId> arcs_to_try(StateId state, const std::set<ActorId>& circle) {
        std::vector<ArcId> inside;
        std::vector<ArcId> outside;
        for (const ArcId arc : graph_.arcs_of(state)) {
            const Event event = graph_.event(arc);
            const bool is_inside =
                std::ranges::any_of(view_.turns_in(event.transition, event.values()),
                                    [&](const Turn& turn) { return circle.contains(turn.actor); });
            (is_inside ? inside : outside).push_back(arc);
        }
        return inside.empty() && could_move(graph_.marking(state), circle) ? outside : inside;
    }

    std::vector<bool> still_actors(const Marking& marking) {
        std::vector<bool> is_still(view_.actors().size(), true);
        for (const Candidate& candidate : rule_without_priorities_.enabled(marking).candidates) {
            for (const Turn& turn : view_.turns_in(candidate.transition, candidate.values)) {
                is_still[turn.actor] = false;
            }
        }
        return is_still;
    }

    bool could_move(const Marking& marking, const std::set<ActorId>& circle) {
        const std::vector<bool> is_still = still_actors(marking);
        return std::ranges::any_of(circle, [&](ActorId actor) { return !is_still[actor]; });
    }

    bool are_stuck(const Marking& marking) {
        const std::vector<bool> is_stuck = stuck_actors(structure_, marking, still_actors(marking));
        return std::ranges::all_of(candidate_cycle_,
                                   [&](const auto& place) { return is_stuck[place.first]; });
    }

    Run run_to(std::uint32_t position) const {
        std::vector<Event> events;
        for (; position > 0; position = visits_[position].previous) {
            events.push_back(graph_.event(visits_[position].arrival));
        }
        std::ranges::reverse(events);
        return replay(view_.net(), events);
    }

    const CandidateCycle& candidate_cycle_;
    const AgentStructure& structure_;
    const AgentView& view_;
    LazyGraph graph_{view_.net()};
    const PreparedNet net_without_priorities_;
    FiringRule rule_without_priorities_;
    std::vector<std::vector<std::uint32_t>> distances_;
    std::unordered_set<StateId> seen_;
    std::vector<Visit> visits_;
    /// The distance, the depth and the position of each visit that is still to be expanded.
    std::set<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>> agenda_;
};

} // namespace

std::optional<Run> search_toward(const CandidateCycle& candidate_cycle,
                                 const AgentStructure& structure) {
    const AgentView& view = structure.view();
    // Nothing can be proved where transitions that are no agent's may set one free.
    const auto is_foreign = [&](const PreparedTransition& transition) {
        return !view.agents().participants.contains(transition.name.text);
    };
    if (std::ranges::any_of(view.net().transitions, is_foreign)) {
        return std::nullopt;
    }
    DirectedSearch search(candidate_cycle, structure);
    std::set<ActorId> circle;
    for (const auto& [actor, state] : candidate_cycle) {
        circle.insert(actor);
    }
    // Each circle is at least twice the last, or all who can be reached.
    for (std::size_t size = 0; circle.size() > size;) {
        if (std::optional<Run> run = search.among(circle)) {
            return run;
        }
        size = circle.size();
        for (std::size_t before = 0; circle.size() > before && circle.size() < 2 * size;) {
            before = circle.size();
            circle = with_neighbours(std::move(circle), structure);
        }
    }
    return std::nullopt;
}

} // namespace tinct
