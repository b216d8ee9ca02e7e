#pragma once

#include <string>

namespace tinct {

/// Only the letters of ASCII change.
std::string in_lower_case(std::string text);

} // namespace tinct
