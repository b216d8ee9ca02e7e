#pragma once

#include "testgen/api/commands/run.hpp"
#include "testgen/api/commands/survey.hpp"

namespace tinct {

/// The tests of a run as far as the system has followed them, and the conditions that they have
/// met. It searches nothing. `input` is the net as the run was given it.
SurveyResult survey_of_run(const TestRunResult& run, const NetInput& input, Context& context);

} // namespace tinct
