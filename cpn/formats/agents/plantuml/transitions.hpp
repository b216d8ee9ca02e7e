#pragma once

#include "cpn/formats/agents/plantuml/diagram.hpp"

namespace tinct {

/// An arrow, or all the arrows of a fork or a join. UML calls it a compound transition.
struct UmlTransition {
    Span span;
    UmlPositions from;
    UmlPositions to;
    UmlLabel label;
    bool is_internal = false;
};

/// The transitions among the states of one agent. None has a bar as a source or a target.
std::vector<UmlTransition> transitions_among(const UmlDiagram& diagram, const UmlPositions& states);

} // namespace tinct
