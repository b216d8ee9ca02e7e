#pragma once

#include "testgen/api/common/finding.hpp"

namespace tinct {

/// "deadlock", or "partial deadlock of Agent 2, Agent 3"
std::string outcome_text(const PreparedNet& net, const Finding& finding);

/// The trace, the marking, and why each transition is disabled there.
std::string finding_text(const PreparedNet& net, const Finding& finding, std::size_t number);

} // namespace tinct
