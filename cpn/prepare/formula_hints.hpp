#pragma once

// Notes under an error, for the habits that people bring from other tools.

#include "cpn/net/net.hpp"

namespace tinct {

std::vector<std::string> hints_for(const Expression& condition, bool is_in_ltl);
/// For what is declared to be fair.
std::vector<std::string> hints_for(const Goal::Case& events, const Net& net);

} // namespace tinct
