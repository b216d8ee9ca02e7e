#pragma once

#include "testgen/criteria/items.hpp"
#include "testgen/suite/suite.hpp"

namespace tinct {

/// Transitions and labels, by their text, that the other parts of a suite have.
struct TestedElsewhere {
    std::set<std::string> transitions = {};
    std::set<std::string> labels = {};

    void add(const SuitePart& part);
};

/// Where a pair has several arcs, a strategy takes any. This moves such steps to arcs whose
/// transition the suite lacks, and then to arcs whose label it lacks.
///
/// The tests keep their states, and none covers an item later than before. Tests from an older
/// suite stay as they are.
void prefer_lacking_labels(TestPaths& tests, const Items& items,
                           const TestedElsewhere& elsewhere = {});

} // namespace tinct
