#pragma once

#include "tools/report/survey.hpp"

namespace tinct {

/// The whole report as one HTML file that needs no other.
std::string report_page(const Net& net, const std::string& title, const Survey& survey);

} // namespace tinct
