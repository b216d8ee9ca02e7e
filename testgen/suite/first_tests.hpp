#pragma once

#include "testgen/suite/suite.hpp"

namespace tinct {

/// Keeps the first tests of each part, with no more than so many steps in all, and marks the suite
/// as partial. Returns how many tests are left.
std::size_t keep_first_tests(Suite& suite, std::size_t most_steps);

} // namespace tinct
