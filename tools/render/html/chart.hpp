#pragma once

#include "testgen/api/commands/survey.hpp"

namespace tinct {

/// An `svg` element: the share of the items that is covered, against the number of tests.
std::string coverage_chart(const std::vector<CoverageCurve>& curves, std::uint64_t items);

} // namespace tinct
