#include "cpn/formats/agents/plantuml/diagram.hpp"

#include <algorithm>

namespace tinct {

UmlPositions UmlDiagram::ancestry(std::size_t state) const {
    UmlPositions chain;
    for (; state != 0; state = parent_of(state)) {
        chain.push_back(state);
    }
    return chain;
}

UmlPositions UmlDiagram::states_in(std::size_t region) const {
    UmlPositions found;
    for (const std::size_t state : regions[region].members) {
        found.push_back(state);
        for (const std::size_t inner : states[state].regions) {
            std::ranges::copy(states_in(inner), std::back_inserter(found));
        }
    }
    return found;
}

std::optional<std::size_t> UmlDiagram::member_around(std::size_t state, std::size_t region) const {
    for (; state != 0; state = parent_of(state)) {
        if (states[state].region == region) {
            return state;
        }
    }
    return std::nullopt;
}

UmlPositions UmlDiagram::members_around(const UmlPositions& inner, std::size_t region) const {
    UmlPositions members;
    for (const std::size_t state : inner) {
        const std::optional<std::size_t> member = member_around(state, region);
        if (member && std::ranges::count(members, *member) == 0) {
            members.push_back(*member);
        }
    }
    return members;
}

bool UmlDiagram::has_threads(std::size_t region) const {
    std::map<std::size_t, std::size_t> member_after_bar;
    for (const UmlArrow& arrow : arrows) {
        const std::optional<std::size_t> member = states[arrow.from].kind == UmlState::Kind::Bar
                                                      ? member_around(arrow.to, region)
                                                      : std::nullopt;
        if (member && member_after_bar.emplace(arrow.from, *member).first->second != *member) {
            return true;
        }
    }
    return false;
}

std::size_t UmlDiagram::add_state(Name name, UmlState::Kind kind, std::size_t region) {
    regions[region].members.push_back(states.size());
    states.push_back({std::move(name), kind, region, false});
    return states.size() - 1;
}

} // namespace tinct
