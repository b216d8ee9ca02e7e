#pragma once

#include "testgen/api/commands/survey.hpp"

namespace tinct {

/// Drawing the net can take long.
enum class Drawings { Included, LeftOut };

/// The whole report as one HTML file that needs no other.
std::string report_page(const Net& net, const std::string& title, const SurveyResult& content,
                        Drawings drawings);

} // namespace tinct
