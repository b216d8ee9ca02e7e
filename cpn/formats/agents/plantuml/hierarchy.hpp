#pragma once

#include "cpn/agents/model.hpp"
#include "cpn/formats/agents/plantuml/diagram.hpp"

namespace tinct {

/// A transition between simple states. Its label has one trigger or the timer at most.
struct FlatArrow {
    Span span;
    std::vector<Name> from;
    std::vector<Name> to;
    UmlLabel label;
    /// Those with its trigger that go first: of inner states, or of its source if it is `[else]`.
    std::vector<UmlLabel> rivals = {};
};

struct FlatMachine {
    Name name;
    std::vector<AgentState> states = {};
    std::vector<FlatArrow> arrows = {};
};

void for_each_action(const std::vector<FlatMachine>& machines,
                     const std::function<void(const UmlAction&, const UmlLabel&)>& visit);

/// One region with all that lies in it, without composite states, bars, and entry and exit actions.
/// Every region must have a start, and no state may be a history state.
FlatMachine flatten_region(const UmlDiagram& diagram, std::size_t region, const Name& name,
                           Warnings& warnings);

} // namespace tinct
