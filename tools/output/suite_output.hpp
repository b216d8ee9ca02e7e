#pragma once

// What `generate` and `coverage` both say about a suite.

#include "testgen/generate.hpp"
#include "tools/output/json.hpp"

namespace tinct {

/// An object with `tests`, `steps`, `items`, `covered` and `complete`.
Json figures_json(const SuiteFigures& figures);

/// The same for one part, with its variant and its criterion.
Json part_json(const SuiteFigures& figures, const std::string& variant,
               const std::string& criterion, const std::vector<std::string>& never_occurring);

/// "182 tests with 4,186 steps cover 1,543 of 1,543 pairs (100%)."
std::string figures_text(const SuiteFigures& figures, const std::string& criterion);

/// Lines about tests that end at a deadlock, and about what does not occur.
std::string remarks_text(const SuiteFigures& figures,
                         const std::vector<std::string>& never_occurring);

} // namespace tinct
