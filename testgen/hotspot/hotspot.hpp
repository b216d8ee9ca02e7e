#pragma once

#include "testgen/items.hpp"
#include "testgen/method.hpp"
#include "testgen/terrain.hpp"

namespace tinct {

/// Hot-spot prioritisation, as Saglietti, Winzinger and Lill use it: repeatedly take the test that
/// covers the most items not yet covered, until all are.
///
/// That test is a heaviest path through the components, with a tour of the uncovered items in each.
/// A transition or an event can lie on a path twice, which makes the best test NP-hard to find. For
/// those criteria the weights are an estimate, and tests that turn out redundant are dropped.
TestPaths hotspot_tests(const Terrain& terrain, const Items& items,
                        const GenerationProgress& progress = {});

} // namespace tinct
