#pragma once

#include "statespace/check/engine.hpp"

namespace tinct {

/// Its verdicts are by property of the net.
using Verification = Answers;

/// Invariants and reachability are checked on the fly, and the other properties on the whole graph.
Verification verify(const NetPointer& net, const SearchOptions& options, Context& context);

} // namespace tinct
