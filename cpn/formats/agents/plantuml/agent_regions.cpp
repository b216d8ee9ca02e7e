#include "cpn/formats/agents/plantuml/agent_regions.hpp"

#include <algorithm>

namespace tinct {
namespace {

/// Whether an arrow leads to or from the state itself, other than a plain one from `[*]`.
bool has_transitions(const UmlDiagram& diagram, std::size_t state) {
    const auto touches = [&](const UmlArrow& arrow) {
        const bool is_plain_start =
            diagram.states[arrow.from].kind == UmlState::Kind::Start && arrow.label.text.empty();
        return arrow.from == state || (arrow.to == state && !is_plain_start);
    };
    return std::ranges::any_of(diagram.arrows, touches) ||
           !diagram.states[state].behaviour.is_empty();
}

/// Groups of the states of one agent have no `[*]` of their own, and arrows between them.
bool are_groups(const UmlDiagram& diagram, std::size_t region, const UmlPositions& composites) {
    const auto lacks_start = [&](std::size_t state) {
        return !diagram.regions[diagram.states[state].regions[0]].start;
    };
    const auto joins_two = [&](const UmlArrow& arrow) {
        return diagram.states[arrow.from].kind != UmlState::Kind::Start &&
               diagram.member_around(arrow.from, region) != diagram.member_around(arrow.to, region);
    };
    return std::ranges::any_of(composites, lacks_start) &&
           std::ranges::any_of(diagram.arrows, joins_two);
}

/// The composite states of a region, if it is no more than a frame around them.
UmlPositions framed_states(const UmlDiagram& diagram, std::size_t region) {
    const std::optional<std::size_t> start = diagram.regions[region].start;
    UmlPositions composites;
    for (const std::size_t state : diagram.regions[region].members) {
        if (state == start) {
            continue;
        }
        const bool is_composite = !diagram.states[state].regions.empty();
        if ((start && !is_composite) || has_transitions(diagram, state)) {
            return {};
        }
        if (is_composite) {
            composites.push_back(state);
        }
    }
    // With one start, several composite states are the phases of one agent.
    std::size_t starts = 0;
    for (const UmlArrow& arrow : diagram.arrows) {
        if (arrow.from == start && std::ranges::count(composites, arrow.to) == 0) {
            return {};
        }
        starts += arrow.from == start ? 1 : 0;
    }
    const bool is_frame =
        (starts == 0 || starts == composites.size()) && !are_groups(diagram, region, composites);
    return is_frame ? composites : UmlPositions();
}

void add_agent_regions(const UmlDiagram& diagram, std::size_t state,
                       std::vector<AgentRegion>& agents) {
    const UmlState& owner = diagram.states[state];
    for (std::size_t index = 0; index < owner.regions.size(); ++index) {
        const UmlPositions framed = framed_states(diagram, owner.regions[index]);
        for (const std::size_t inner : framed) {
            add_agent_regions(diagram, inner, agents);
        }
        if (framed.empty()) {
            Name name = owner.name;
            name.text += owner.regions.size() > 1 ? std::to_string(index + 1) : "";
            agents.push_back({std::move(name), owner.regions[index]});
        }
    }
}

} // namespace

std::vector<AgentRegion> agent_regions(const UmlDiagram& diagram) {
    std::vector<AgentRegion> agents;
    add_agent_regions(diagram, 0, agents);
    return agents;
}

} // namespace tinct
