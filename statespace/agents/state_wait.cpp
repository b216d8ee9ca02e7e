#include "statespace/agents/state_wait.hpp"

#include "statespace/agents/cycles.hpp"

#include <algorithm>

namespace tinct {
namespace {

class StateWaitGraph {
public:
    explicit StateWaitGraph(const AgentStructure& structure)
        : structure_(structure), channels_(structure.view().agents().channels) {
        for (ActorId actor = 0; actor < structure.view().actors().size(); ++actor) {
            for (const ChartStep* step : structure.steps(actor)) {
                add_step({actor, step});
            }
        }
        for (Vertex& vertex : vertices_) {
            for (const ChartStep* step : structure.steps_from(vertex.actor, vertex.state)) {
                vertex.can_leave_alone = vertex.can_leave_alone || !waits(*step);
                if (waits(*step)) {
                    add_edges(vertex, {vertex.actor, step});
                }
            }
        }
    }

    StateWaits analyse(std::size_t most_cycles) const {
        StateWaits result{parties(), vertices_.size()};
        CycleQuery query;
        for (const Vertex& vertex : vertices_) {
            std::vector<std::uint32_t>& successors = query.successors.emplace_back();
            for (const auto& [target, step] : vertex.edges) {
                successors.push_back(target);
            }
            result.edges += successors.size();
        }
        query.may_follow = [&](std::span<const std::uint32_t> path, std::uint32_t next) {
            return std::ranges::none_of(path, [&](std::uint32_t one) {
                return vertices_[one].actor == vertices_[next].actor;
            });
        };
        const CycleList simple = shortest_cycles(query, most_cycles);
        query.may_follow = [](auto /*path*/, auto /*next*/) {
            return true;
        };
        query.is_wanted = [&](const Cycle& cycle) {
            return actors_in(cycle).size() < cycle.size();
        };
        const CycleList others = shortest_cycles(query, most_cycles);
        for (const CycleList* list : {&simple, &others}) {
            for (const Cycle& cycle : list->cycles) {
                result.cycles.push_back(classified(cycle));
            }
        }
        std::ranges::stable_sort(result.cycles, {}, &WaitCycle::kind);
        result.is_complete = simple.is_complete;
        result.are_others_complete = others.is_complete;
        return result;
    }

private:
    struct Vertex {
        ActorId actor;
        StateIndex state;
        bool can_leave_alone = false;
        std::set<ActorId> partners = {};
        /// By target, the step that waits for it.
        std::map<std::uint32_t, const ChartStep*> edges = {};
    };

    bool waits(const ChartStep& step) const {
        if (step.role == ChartStep::Role::Alone) {
            return false;
        }
        const Channel::Kind kind = channels_[step.channel].kind;
        return step.role == ChartStep::Role::Receives ? kind != Channel::Kind::External
                                                      : kind == Channel::Kind::Rendezvous;
    }

    void add_step(const Turn& turn) {
        const ChartStep& step = *turn.step;
        if (step.role != ChartStep::Role::Alone) {
            users_[{step.channel, step.role}].push_back(turn);
        }
        for (const StateIndex state : step.from) {
            if (waits(step) && numbers_.try_emplace({turn.actor, state}, vertices_.size()).second) {
                vertices_.push_back({turn.actor, state});
            }
        }
    }

    /// An actor is its own partner only through a queue, or for want of another.
    std::vector<Turn> partners_of(const Turn& waiter) {
        const bool sends = waiter.step->role == ChartStep::Role::Sends;
        std::vector<Turn> partners = users_[{waiter.step->channel, sends ? ChartStep::Role::Receives
                                                                         : ChartStep::Role::Sends}];
        std::erase_if(partners, [&](const Turn& other) {
            return sends ? !structure_.may_reach(waiter.actor, *waiter.step, other.actor)
                         : !structure_.may_reach(other.actor, *other.step, waiter.actor);
        });
        const auto is_itself = [&](const Turn& other) {
            return other.actor == waiter.actor;
        };
        if (channels_[waiter.step->channel].kind != Channel::Kind::Queue &&
            !std::ranges::all_of(partners, is_itself)) {
            std::erase_if(partners, is_itself);
        }
        return partners;
    }

    bool is_unconditional(const Turn& turn) const {
        const Edge& edge = structure_.chart(turn.actor).agent.edges[turn.step->edge];
        return !turn.step->is_first || (edge.condition.guards.empty() && edge.rivals.empty());
    }

    void add_edges(Vertex& vertex, const Turn& waiter) {
        for (const Turn& partner : partners_of(waiter)) {
            vertex.partners.insert(partner.actor);
            const bool would_meet = partner.actor != waiter.actor && is_unconditional(waiter) &&
                                    is_unconditional(partner);
            for (const StateIndex state : last_waits_before(partner)) {
                if (!would_meet || std::ranges::count(partner.step->from, state) == 0) {
                    vertex.edges.emplace(numbers_.at({partner.actor, state}), waiter.step);
                }
            }
        }
    }

    /// The states from which one step that waits, and then none, leads to this step.
    const std::set<StateIndex>& last_waits_before(const Turn& turn) {
        const auto [entry, is_new] = last_waits_.try_emplace({turn.actor, turn.step});
        std::vector<StateIndex> queue = is_new ? turn.step->from : std::vector<StateIndex>();
        std::set<StateIndex> seen(queue.begin(), queue.end());
        for (std::size_t next = 0; next < queue.size(); ++next) {
            for (const ChartStep* step : structure_.steps(turn.actor)) {
                if (std::ranges::count(step->to, queue[next]) == 0) {
                    continue;
                }
                for (const StateIndex source : step->from) {
                    if (waits(*step)) {
                        entry->second.insert(source);
                    } else if (seen.insert(source).second) {
                        queue.push_back(source);
                    }
                }
            }
        }
        return entry->second;
    }

    std::vector<EventParties> parties() const {
        std::vector<EventParties> events;
        for (const auto& [key, turns] : users_) {
            if (events.empty() || events.back().channel != key.first) {
                events.push_back({key.first});
            }
            for (const Turn& turn : turns) {
                (key.second == ChartStep::Role::Sends ? events.back().producers
                                                      : events.back().consumers)
                    .insert(turn.actor);
            }
        }
        return events;
    }

    std::set<ActorId> actors_in(const Cycle& cycle) const {
        std::set<ActorId> actors;
        for (const std::uint32_t vertex : cycle) {
            actors.insert(vertices_[vertex].actor);
        }
        return actors;
    }

    WaitCycle classified(const Cycle& cycle) const {
        const std::set<ActorId> actors = actors_in(cycle);
        WaitCycle result{WaitCycle::Kind::PotentialDeadlock, {}};
        for (std::size_t index = 0; index < cycle.size(); ++index) {
            const Vertex& vertex = vertices_[cycle[index]];
            const ChartStep& step = *vertex.edges.at(cycle[(index + 1) % cycle.size()]);
            result.waits.push_back(
                {vertex.actor, vertex.state, step.channel, step.role == ChartStep::Role::Sends});
            if (vertex.can_leave_alone || !std::ranges::includes(actors, vertex.partners)) {
                result.kind = WaitCycle::Kind::WayOut;
            }
        }
        if (actors.size() == 1) {
            result.kind = WaitCycle::Kind::LogicalError;
        } else if (actors.size() < cycle.size()) {
            result.kind = WaitCycle::Kind::OverInvolved;
        }
        return result;
    }

    const AgentStructure& structure_;
    const std::vector<Channel>& channels_;
    /// By channel and role.
    std::map<std::pair<std::size_t, ChartStep::Role>, std::vector<Turn>> users_;
    std::vector<Vertex> vertices_;
    std::map<std::pair<ActorId, StateIndex>, std::uint32_t> numbers_;
    std::map<std::pair<ActorId, const ChartStep*>, std::set<StateIndex>> last_waits_;
};

} // namespace

StateWaits analyse_state_waits(const AgentStructure& structure, std::size_t most_cycles) {
    return StateWaitGraph(structure).analyse(most_cycles);
}

} // namespace tinct
