#pragma once

// Warnings about a diagram that loads, but may not mean what its author meant.

#include "cpn/formats/agents/plantuml/reachability.hpp"
#include "cpn/formats/agents/plantuml/variables.hpp"

namespace tinct {

/// Of states that are never reached, and of the variables whose initial values are the cause.
void warn_of_unreachable(std::span<const Agent> agents, const UmlReachability& reachable,
                         Warnings& warnings);

/// Of variables that are only counted down, or that prose and descriptions seem to change.
void warn_of_variables(const UmlDiagram& diagram, const std::vector<FlatMachine>& machines,
                       const UmlVariables& variables, Warnings& warnings);

/// Of events that several regions of one state wait for, unless the net declares their channels.
void warn_of_common_triggers(const UmlDiagram& diagram, const NetDeclarations& declared,
                             Warnings& warnings);

} // namespace tinct
