#pragma once

#include "testgen/criteria/covered_set.hpp"
#include "testgen/suite/method.hpp"

namespace tinct {

/// Repeatedly takes from the pool the test that gains the most, cut to what is useful and fits the
/// budget. Where steps are limited, it takes the one that gains the most for each step.
/// Updates the covered set and the budget.
TestPaths best_first(const TestPaths& pool, const Endings& endings, CoveredSet& covered_set,
                     Budget& budget);

} // namespace tinct
