#include "statespace/agents/hold_and_wait.hpp"

#include "cpn/source/checkpoint.hpp"
#include "statespace/agents/cycles.hpp"

#include <algorithm>

namespace tinct {
namespace {

/// Where paths share a state, the first of them stands for all.
std::vector<Hold> holds_in(const RequirementTable& table) {
    std::vector<Hold> holds;
    std::set<std::tuple<ActorId, StateIndex, std::size_t, std::size_t>> seen;
    for (std::size_t position = 0; position < table.paths.size(); ++position) {
        checkpoint();
        const auto& [actor, name, stays, ends_for_good] = table.paths[position];
        double elapsed = 0;
        for (std::size_t index = 0; index + 1 < stays.size(); ++index) {
            const Stay& stay = stays[index];
            elapsed += stay.time;
            for (const std::size_t held : stay.held) {
                for (const std::size_t requested : stays[index + 1].acquired) {
                    if (seen.emplace(actor, stay.state, held, requested).second) {
                        holds.push_back(
                            {actor, position, stay.state, held, requested, stay.time, elapsed});
                    }
                }
            }
        }
    }
    return holds;
}

CycleQuery query_for(const std::vector<Hold>& holds, const AgentStructure& structure) {
    std::map<std::size_t, std::vector<std::uint32_t>> holders;
    for (std::uint32_t vertex = 0; vertex < holds.size(); ++vertex) {
        holders[holds[vertex].held].push_back(vertex);
    }
    CycleQuery query;
    for (const Hold& hold : holds) {
        checkpoint();
        std::ranges::copy_if(holders[hold.requested],
                             std::back_inserter(query.successors.emplace_back()),
                             [&](std::uint32_t other) {
                                 return holds[other].actor != hold.actor || &holds[other] == &hold;
                             });
    }
    std::map<std::size_t, std::uint64_t> capacities;
    for (const auto& [resource, vertices] : holders) {
        capacities[resource] = structure.capacity(resource);
    }
    query.may_follow = [&holds, capacities](std::span<const std::uint32_t> path,
                                            std::uint32_t next) {
        std::uint64_t taken = 0;
        for (const std::uint32_t earlier : path) {
            if (holds[earlier].actor == holds[next].actor) {
                return false;
            }
            taken += holds[earlier].held == holds[next].held ? 1 : 0;
        }
        return taken == 0 || taken < capacities.at(holds[next].held);
    };
    return query;
}

} // namespace

HoldAndWait analyse_holds(const AgentStructure& structure, std::size_t most_cycles) {
    HoldAndWait result{requirement_table(structure)};
    const std::vector<Hold> holds = holds_in(result.table);
    const CycleList found = shortest_cycles(query_for(holds, structure), most_cycles);
    result.is_complete = found.is_complete && result.table.is_complete;
    for (const Cycle& cycle : found.cycles) {
        TestRequirement& requirement = result.requirements.emplace_back();
        for (const std::uint32_t vertex : cycle) {
            requirement.push_back(holds[vertex]);
        }
        const double latest = std::ranges::max(requirement, {}, &Hold::blocked_after).blocked_after;
        for (Hold& hold : requirement) {
            hold.start = latest - hold.blocked_after;
        }
    }
    return result;
}

} // namespace tinct
