#pragma once

// What `compare` says.

#include "testgen/generate/levels/compare.hpp"
#include "tools/render/sheet.hpp"

namespace tinct {

std::vector<Sheet> comparison_sheets(const Comparison& comparison);

} // namespace tinct
