#pragma once

// The suites of a survey that need no state graph.

#include "testgen/api/commands/survey.hpp"

namespace tinct {

/// Adds the parts that walks make, and their lines. For `conditions` on a net with levels, that is
/// the incremental suite with its comparison.
void survey_new_walks(const SurveyRequest& request, const SuitePlan& plan, SurveyResult& result,
                      Context& context);

/// Adds the chosen parts of the request's suite and their lines, as `check_coverage` counts them.
/// A test that does not fit the net is an error.
void survey_given_walks(const SurveyRequest& request, SurveyResult& result, Context& context);

/// In the order of the net.
std::vector<TransitionSteps> steps_by_transition(const PreparedNet& net, const SuitePart& part,
                                                 const Gaps& gaps);

} // namespace tinct
