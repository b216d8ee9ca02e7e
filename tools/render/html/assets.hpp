#pragma once

// The files of style/ and of script/, which the build embeds in the program.

#include <string>

namespace tinct {

std::string report_style();

/// The files share one scope, and the last starts the page.
std::string report_script();

} // namespace tinct
