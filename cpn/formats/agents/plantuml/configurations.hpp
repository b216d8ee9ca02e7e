#pragma once

// A configuration is a set of simple states that are active together, as in the UML standard.

#include "cpn/formats/agents/plantuml/transitions.hpp"

namespace tinct {

/// Whether the state contains all sources and targets, so that it is neither left nor entered.
bool stays_active(const UmlDiagram& diagram, std::size_t state, const UmlTransition& transition);

/// The outermost states that are left, or entered, to get from or to the `ends`.
UmlPositions outermost_crossed(const UmlDiagram& diagram, const UmlPositions& ends,
                               const UmlTransition& transition);

/// Each configuration of what the transition leaves, in which it can be taken.
std::vector<UmlPositions> configurations_left_by(const UmlDiagram& diagram,
                                                 const UmlTransition& transition,
                                                 Warnings& warnings);

} // namespace tinct
