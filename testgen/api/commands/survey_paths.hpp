#pragma once

// The suites of a survey that are counted on a state graph.

#include "testgen/api/commands/survey.hpp"

namespace tinct {

/// Adds the part and its lines. The paths are its tests in the graph of the items.
void survey_part(SuitePart part, const TestPaths& paths, const Items& items, SurveyResult& result);

} // namespace tinct
