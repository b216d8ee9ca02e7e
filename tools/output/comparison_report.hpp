#pragma once

// What `compare` says.

#include "testgen/levels/compare.hpp"
#include "tools/output/json.hpp"
#include "tools/output/sheet.hpp"

namespace tinct {

std::vector<Sheet> comparison_sheets(const Comparison& comparison);
Json comparison_json(const Comparison& comparison);

} // namespace tinct
