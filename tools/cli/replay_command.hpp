#pragma once

#include "testgen/execute/runner/test_model.hpp"
#include "tools/cli/arguments.hpp"

namespace tinct {

/// The line for a shell that runs just these steps, as the arguments have run them.
std::string replay_command(const Script& steps, const TestModel& test_model,
                           const Arguments& arguments);

} // namespace tinct
