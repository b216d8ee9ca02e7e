#pragma once

// What `run` says.

#include "testgen/api/commands/run.hpp"

namespace tinct {

/// Gives the command that runs just these steps.
using ReplayCommand = std::function<std::string(const Script&, const TestModel&)>;

std::string test_run_text(const TestRunResult& result, const TestRunRequest& request,
                          const ReplayCommand& replay);

/// The steps, what went wrong at the last, and the command that does them again.
std::string fault_text(const TestResult& result, const TestModel& test_model,
                       const ReplayCommand& replay);

} // namespace tinct
