#pragma once

#include "testgen/api/commands/survey.hpp"
#include "tools/render/html/blocks.hpp"
#include "tools/render/html/traces.hpp"

namespace tinct {

/// The verdict on deadlock, and each finding with who waits for whom. Nothing for a net without a
/// state space.
std::string findings_html(const SurveyResult& content, Traces& traces, Drawings drawings);

} // namespace tinct
