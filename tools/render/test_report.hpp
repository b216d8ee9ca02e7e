#pragma once

// What `run` says.

#include "testgen/api/common/json.hpp"
#include "testgen/execute/runner/test_run.hpp"
#include "tools/cli/arguments.hpp"

namespace tinct {

std::string run_text(const RunReport& report, const std::deque<TestModel>& test_models,
                     const Arguments& arguments);
Json run_json(const RunReport& report, const std::deque<TestModel>& test_models,
              const Arguments& arguments);

/// The steps, what went wrong at the last, and the command that does them again.
std::string fault_text(const TestResult& result, const TestModel& test_model,
                       const Arguments& arguments);

} // namespace tinct
