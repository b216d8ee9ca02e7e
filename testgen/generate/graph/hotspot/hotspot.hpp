#pragma once

#include "testgen/criteria/items.hpp"
#include "testgen/generate/graph/condensation.hpp"
#include "testgen/suite/method.hpp"

namespace tinct {

/// Hot-spot prioritisation, as Saglietti, Winzinger and Lill use it: repeatedly take the test that
/// covers the most items not yet covered, until all are.
///
/// That test is a heaviest path through the components, with a tour of the uncovered items in each.
/// A transition or an event can lie on a path twice, which makes the best test NP-hard to find. For
/// those criteria the weights are an estimate, and tests that turn out redundant are dropped.
TestPaths hotspot_tests(const Condensation& condensation, const Items& items, Context& context);

} // namespace tinct
