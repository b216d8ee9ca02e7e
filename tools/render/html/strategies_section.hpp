#pragma once

#include "testgen/api/commands/survey.hpp"

namespace tinct {

/// Coverage against the number of tests, for each strategy. Nothing without a state graph.
std::string strategies_html(const SurveyResult& content);

} // namespace tinct
