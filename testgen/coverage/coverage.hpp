#pragma once

#include "testgen/generate.hpp"

namespace tinct {

struct InvalidTest {
    std::string name;
    /// From 1. Zero is the initial marking.
    std::size_t step;
    std::string cause;
};

struct Coverage {
    /// An invalid test counts among the tests and the steps, and covers nothing.
    SuiteFigures figures;
    std::vector<InvalidTest> invalid_tests;
    /// The nearest few of the uncovered items, in words.
    std::vector<std::string> uncovered;
    std::vector<std::string> never_occurring;
};

/// Replays the part's tests and counts what they cover, trusting nothing that the part claims.
/// The state space is explored only to learn which items there are.
Coverage measure_coverage(const NetPointer& net, const SuitePart& part,
                          const std::string& criterion, const GenerationOptions& options,
                          Workers& workers);

} // namespace tinct
