#pragma once

#include "testgen/api/commands/survey.hpp"

namespace tinct {

/// The head of the page: the main figures, and what they are and are not of.
std::string summary_html(const SurveyResult& content);

/// A paragraph that stands out. Nothing for an empty text.
std::string notice_html(const std::string& text);
/// The same for the lines of `gaps_text`.
std::string gaps_html(const std::string& text);

} // namespace tinct
