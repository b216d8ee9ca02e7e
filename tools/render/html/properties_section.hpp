#pragma once

#include "testgen/api/commands/survey.hpp"
#include "tools/render/html/traces.hpp"

namespace tinct {

/// Each verdict or bound with its evidence. Those that fail come first, and unfolded.
std::string properties_html(const SurveyResult& content, Traces& traces);

} // namespace tinct
