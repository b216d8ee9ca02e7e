#pragma once

#include "testgen/test_path.hpp"

namespace tinct {

/// Those tests of one variant that are, marking for marking and event for event, also runs of
/// another variant of the same net, as walks in that variant's graph.
std::vector<TestPath> transfer(const std::vector<TestPath>& tests, const StateGraph& from,
                               const StateGraph& to);

} // namespace tinct
