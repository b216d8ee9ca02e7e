#pragma once

#include "tools/cli/console.hpp"

#include <string>
#include <vector>

namespace tinct {

/// Runs the program with these words after its name, and returns its exit status.
int run_command_line(std::vector<std::string> words, Console& console);

} // namespace tinct
