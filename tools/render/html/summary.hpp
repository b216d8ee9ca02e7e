#pragma once

#include "testgen/api/commands/run.hpp"
#include "testgen/api/commands/survey.hpp"

namespace tinct {

/// The lines that say what a survey has done without, or nothing.
std::string extent_text(const SurveyResult& content);

/// The head of the page: the main figures, and what they are and are not of.
std::string summary_html(const SurveyResult& content);
std::string summary_html(const TestRunResult& run, const SurveyResult& content);

} // namespace tinct
