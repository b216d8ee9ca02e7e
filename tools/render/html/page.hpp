#pragma once

#include "testgen/api/commands/survey.hpp"

namespace tinct {

/// The whole report as one HTML file that needs no other.
std::string report_page(const Net& net, const std::string& title, const SurveyResult& content);

} // namespace tinct
