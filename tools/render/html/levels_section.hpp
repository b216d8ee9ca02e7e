#pragma once

#include "testgen/api/commands/survey.hpp"

namespace tinct {

/// How many tests each level needs, and the other tables of `compare`, folded. Nothing for a survey
/// without levels.
std::string levels_html(const SurveyResult& content);

} // namespace tinct
