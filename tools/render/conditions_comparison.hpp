#pragma once

#include "testgen/api/commands/compare.hpp"
#include "tools/render/comparison_report.hpp"

namespace tinct {

/// It lists up to `most_shown` of what each level adds.
ComparisonTables comparison_tables(const std::vector<LevelConditions>& levels,
                                   std::size_t most_shown);

/// By conditions if the result has them, and otherwise by the state graphs.
ComparisonTables comparison_tables(const CompareResult& result, std::size_t most_shown);

} // namespace tinct
