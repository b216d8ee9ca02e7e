#pragma once

#include "testgen/criteria/items.hpp"
#include "testgen/generate/graph/condensation.hpp"
#include "testgen/suite/method.hpp"

namespace tinct {

/// The baseline: walks that take each enabled event with the same chance, until all is covered, the
/// budget is spent, or a million steps in a row have found nothing. Walks that add nothing are not
/// kept. They count towards `most_walked_steps`. A seed gives the same tests on any machine.
TestPaths random_tests(const Condensation& condensation, const Items& items, const Method& method,
                       Context& context, std::uint64_t most_walked_steps = Budget::unlimited);

} // namespace tinct
