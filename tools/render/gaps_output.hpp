#pragma once

// What every command that shows a coverage says about the transitions behind it.

#include "testgen/api/common/variant_figures.hpp"

namespace tinct {

/// Whether the gaps are those of tests as they are written, or of what a system made of them.
enum class GapsOf { Suite, Run };

/// Lines about what never occurs, and about what occurs and is in no test.
std::string gaps_text(const SuiteFigures& figures, GapsOf subject = GapsOf::Suite);
/// The same for a whole suite. What only some of its variants lack is named with those.
std::string gaps_text(const std::vector<VariantFigures>& parts, GapsOf subject = GapsOf::Suite);

} // namespace tinct
