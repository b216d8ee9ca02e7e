#pragma once

#include "testgen/api/commands/survey.hpp"

namespace tinct {

/// The net's text, shaded by what the tests have shown of it, and a table of how often they made
/// each condition true and false. Nothing if the tests were not counted.
std::string lines_html(const SurveyResult& content, const Net& net);

/// Whether it lacks an outcome.
bool has_gap(const LineCoverage::Condition& condition);

} // namespace tinct
