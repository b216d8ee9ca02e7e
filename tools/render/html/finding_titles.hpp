#pragma once

#include "testgen/api/commands/survey_waits.hpp"

namespace tinct {

/// For each finding, a few words about what sets it apart from the others, such as "Agent 2 waits
/// for Agent 3". `stuck` has the processes of each.
std::vector<std::string> finding_titles(const PreparedNet& net,
                                        const std::vector<Finding>& findings,
                                        const std::vector<std::vector<StuckProcess>>& stuck);

} // namespace tinct
