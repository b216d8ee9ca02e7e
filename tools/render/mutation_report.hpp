#pragma once

// What `mutate` says.

#include "testgen/api/commands/mutate.hpp"

namespace tinct {

/// Lists so many survivors of each sort.
std::string mutation_text(const MutateResult& result, std::size_t most_shown);

} // namespace tinct
