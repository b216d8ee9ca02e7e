#pragma once

#include "testgen/criteria/test_path.hpp"

namespace tinct {

/// Those tests of one net that are, marking for marking and event for event, also runs of another,
/// as walks in its graph.
TestPaths transfer(const TestPaths& tests, const StateGraph& from, const StateGraph& to);

} // namespace tinct
