#pragma once

// Rewrites of a diagram that leave fewer kinds of state to flatten.

#include "cpn/formats/agents/plantuml/diagram.hpp"

namespace tinct {

/// A composite state whose inner states have no arrows and no actions becomes a simple one.
void collapse_listings(UmlDiagram& diagram, Warnings& warnings);

/// Gives each region without `[*]` a start. It leads to the first state that is left but not
/// entered from within the region, or else to the first that is left.
void add_missing_starts(UmlDiagram& diagram);

/// Where several arrows of a bar have labels, each thread takes its own in a step of its own.
void separate_labels_of_bars(UmlDiagram& diagram);

} // namespace tinct
