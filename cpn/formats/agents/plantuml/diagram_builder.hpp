#pragma once

#include "cpn/formats/agents/plantuml/diagram.hpp"
#include "cpn/formats/agents/plantuml/syntax.hpp"

namespace tinct {

/// Resolves the names as PlantUML does: a name means one state in the whole diagram, unless it is
/// written with that of an outer state.
UmlDiagram build_diagram(const UmlSyntax& syntax, Warnings& warnings);

} // namespace tinct
