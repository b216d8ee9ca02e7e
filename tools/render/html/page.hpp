#pragma once

#include "testgen/api/commands/survey.hpp"
#include "tools/render/html/blocks.hpp"
#include "tools/render/html/results_section.hpp"

namespace tinct {

/// The whole report as one HTML file that needs no other. `results` are those of a run, or null.
std::string report_page(const Net& net, const std::string& title, const SurveyResult& content,
                        Drawings drawings, const RunResults* results = nullptr);

/// The same for the net as the survey has selected it. If a limit cuts the drawings short, the page
/// does without them, and the survey is partial.
std::string page_within_limits(const Net& net, const std::string& title, SurveyResult& content,
                               const RunResults* results, Context& context);

} // namespace tinct
