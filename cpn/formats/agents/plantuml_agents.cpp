// Decides which regions of a diagram are agents.

#include "cpn/formats/agents/plantuml_hierarchy.hpp"

#include <algorithm>

namespace tinct {
namespace {

/// The composite states of a region, if it is no more than a frame around them.
std::vector<std::size_t> framed_states(const UmlDiagram& diagram, std::size_t region) {
    std::vector<std::size_t> composites;
    for (std::size_t state = 1; state < diagram.states.size(); ++state) {
        const UmlState& drawn = diagram.states[state];
        if (drawn.region != region || drawn.kind == UmlState::Kind::Start) {
            continue;
        }
        const auto touches = [&](const UmlArrow& arrow) {
            const bool is_plain_start = diagram.states[arrow.from].kind == UmlState::Kind::Start &&
                                        arrow.label.text().empty();
            return arrow.from == state || (arrow.to == state && !is_plain_start);
        };
        if (drawn.regions.empty() || std::ranges::any_of(diagram.arrows, touches) ||
            !read_uml_descriptions(drawn.descriptions).is_empty()) {
            return {};
        }
        composites.push_back(state);
    }
    // With one start, several composite states are the phases of one agent.
    std::size_t starts = 0;
    for (const UmlArrow& arrow : diagram.arrows) {
        if (arrow.from == diagram.regions[region].start &&
            std::ranges::count(composites, arrow.to) == 0) {
            return {};
        }
        starts += arrow.from == diagram.regions[region].start ? 1 : 0;
    }
    return starts == 0 || starts == composites.size() ? composites : std::vector<std::size_t>();
}

void add_machines(const UmlDiagram& diagram, std::size_t state,
                  std::vector<FlatMachine>& machines) {
    const UmlState& owner = diagram.states[state];
    for (std::size_t index = 0; index < owner.regions.size(); ++index) {
        const std::vector<std::size_t> framed = framed_states(diagram, owner.regions[index]);
        for (const std::size_t inner : framed) {
            add_machines(diagram, inner, machines);
        }
        if (framed.empty()) {
            Name name = owner.name;
            name.text += owner.regions.size() > 1 ? std::to_string(index + 1) : "";
            machines.push_back(flatten_region(diagram, owner.regions[index], name));
        }
    }
}

} // namespace

std::vector<FlatMachine> flat_machines(const UmlDiagram& diagram) {
    std::vector<FlatMachine> machines;
    add_machines(diagram, 0, machines);
    return machines;
}

} // namespace tinct
