#pragma once

#include "cpn/formats/agents/plantuml_labels.hpp"
#include "cpn/formats/agents/plantuml_syntax.hpp"

namespace tinct {

/// A transition between simple states. Its label has one trigger at most.
struct FlatArrow {
    Span span;
    std::vector<Name> from;
    std::vector<Name> to;
    UmlLabel label;
    /// Those of inner states that have its trigger, and go first.
    std::vector<UmlLabel> rivals = {};
};

struct FlatMachine {
    Name name;
    std::vector<AgentState> states = {};
    std::vector<FlatArrow> arrows = {};
};

/// One region with all that lies in it, without composite states, bars, and entry and exit actions.
FlatMachine flatten_region(const UmlDiagram& diagram, std::size_t region, const Name& name);

/// Regions at the top are agents. So are composite states at the top that no arrow joins.
std::vector<FlatMachine> flat_machines(const UmlDiagram& diagram);

} // namespace tinct
