#pragma once

// What `explore` says.

#include "testgen/api/commands/explore.hpp"

namespace tinct {

std::string state_space_text(const ExploreResult& result);

} // namespace tinct
