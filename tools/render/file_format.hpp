#pragma once

#include "tools/cli/arguments.hpp"

namespace tinct {

/// The name for `--format` that the file's extension stands for, or nothing.
std::string format_of(const std::string& file);

/// `--format`, or else the format of the output's extension. It must be one of those offered.
std::string chosen_format(const Arguments& arguments, const std::vector<std::string>& offered);

} // namespace tinct
