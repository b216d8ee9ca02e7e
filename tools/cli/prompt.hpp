#pragma once

#include "cpn/firing/run.hpp"
#include "tools/cli/job.hpp"

namespace tinct {

/// Lets the user step through the net, after these steps of a pure net. Returns the run at the end.
Run run_prompt(const Job& job, const PreparedNet& net, const Selection& selection,
               const std::vector<Run::Step>& first_steps = {});

} // namespace tinct
