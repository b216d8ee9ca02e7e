#pragma once

#include "cpn/ml/runtime/machine.hpp"

namespace tinct {

/// As `ran` in CPN Tools: each component, each constructor and each length is drawn by itself, so
/// the colours of a union or of a list are not equally likely.
Value random_colour(const ColourSet& set, Machine& machine);

} // namespace tinct
