#pragma once

#include "testgen/generate/levels/compare_conditions.hpp"
#include "tools/render/comparison_report.hpp"

namespace tinct {

/// It lists up to `most_shown` of what each level adds.
ComparisonTables comparison_tables(const std::vector<LevelConditions>& levels,
                                   std::size_t most_shown);

} // namespace tinct
