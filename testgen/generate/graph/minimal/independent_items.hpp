#pragma once

#include "testgen/criteria/items.hpp"
#include "testgen/generate/graph/condensation.hpp"

namespace tinct {

/// Items of which no test can cover two, so that a suite needs a test for each. They are chosen
/// greedily: once from the suggested ones on, and once from the rarest on.
std::vector<ItemId> independent_items(const Condensation& condensation, const Items& items,
                                      const std::vector<ItemId>& suggested);

} // namespace tinct
