#pragma once

// What `run` says.

#include "testgen/api/commands/run.hpp"

namespace tinct {

/// Gives the command that runs just the steps of a result.
using ReplayCommand = std::function<std::string(const TestResult&)>;

std::string test_run_text(const TestRunResult& result, const TestRunRequest& request,
                          const ReplayCommand& replay);

/// The steps, what went wrong at the last, and the command that does them again.
std::string fault_text(const TestResult& result, const ReplayCommand& replay);

/// "passed", "failed", "not run" and so on.
std::string_view test_verdict_text(TestVerdict verdict);

} // namespace tinct
