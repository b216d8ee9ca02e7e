#pragma once

#include "testgen/budget/shortest_tests.hpp"
#include "testgen/method.hpp"
#include "testgen/tally.hpp"

namespace tinct {

/// Builds a test around each open item that the budget has room for, and spends the slack on open
/// items before and after it. Updates the tally and the budget.
TestPaths short_walks(const Terrain& terrain, const ShortestTests& shortest, Tally& tally,
                      Budget& budget);

} // namespace tinct
