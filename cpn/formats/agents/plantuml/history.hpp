#pragma once

#include "cpn/formats/agents/plantuml/diagram.hpp"

namespace tinct {

/// Makes a choice of each history state. Each member of its region writes its number to a variable
/// when it is entered, and the choice goes by that. Every region must have a start.
void replace_history(UmlDiagram& diagram);

} // namespace tinct
