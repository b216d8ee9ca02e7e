#pragma once

#include "cpn/net/net.hpp"

namespace tinct {

/// Gives every place, transition and instance a position, unless all have one.
///
/// Nodes go into rows by their distance, along the arcs, from the places that start with tokens.
/// Each row is then ordered by where its neighbours are, which removes many crossings.
void lay_out(Page& page);

} // namespace tinct
