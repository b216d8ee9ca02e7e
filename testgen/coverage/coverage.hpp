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
    /// Why the certificate proves nothing. If it holds, the figures have its lower bound.
    std::optional<std::string> certificate_flaw;
};

/// Replays the part's tests and counts what they cover, trusting nothing that the part claims.
/// The state space is explored only to learn which items there are, and to check the certificate
/// if the target is the part's own.
Coverage measure_coverage(const Target& target, const SuitePart& part,
                          const GenerationOptions& options, Workers& workers);

} // namespace tinct
