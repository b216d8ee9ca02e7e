#pragma once

// What `deadlocks` says.

#include "testgen/api/commands/deadlocks.hpp"

namespace tinct {

std::string deadlocks_text(const DeadlocksResult& result);

} // namespace tinct
