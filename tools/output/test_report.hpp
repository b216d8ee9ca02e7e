#pragma once

// What `run` says.

#include "testgen/runner/runner.hpp"
#include "tools/arguments.hpp"
#include "tools/output/json.hpp"

namespace tinct {

std::string run_text(const RunReport& report, const std::deque<Stage>& stages,
                     const Arguments& arguments);
Json run_json(const RunReport& report, const std::deque<Stage>& stages, const Arguments& arguments);

/// The steps, what went wrong at the last, and the command that does them again.
std::string fault_text(const TestResult& result, const Stage& stage, const Arguments& arguments);

} // namespace tinct
