#pragma once

#include "cpn/net/net.hpp"

namespace tinct {

/// Reads a property set of the Model Checking Contest: reachability, CTL, LTL and upper bounds.
/// It names a node of the net by its id in a PNML file, or else by its name.
std::vector<Property> read_contest_formulas(const SourcePointer& source, const Net& net);

} // namespace tinct
