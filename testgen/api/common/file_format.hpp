#pragma once

#include <string>

namespace tinct {

/// The name of the format that the file's extension stands for, or nothing.
std::string format_of(const std::string& file);

} // namespace tinct
