#pragma once

#include "tools/render/html/survey.hpp"

namespace tinct {

/// The whole report as one HTML file that needs no other.
std::string report_page(const Net& net, const std::string& title, const ReportContent& content);

} // namespace tinct
