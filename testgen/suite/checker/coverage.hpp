#pragma once

#include "statespace/search/explore.hpp"
#include "statespace/search/search_options.hpp"
#include "testgen/criteria/figures.hpp"
#include "testgen/suite/suite.hpp"

namespace tinct {

struct CoverageOptions {
    SearchOptions search = {};
    /// How many uncovered items are put into words.
    std::size_t most_listed = 10;
};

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
    /// The last tests, if a limit has come before their turn. The figures leave them out.
    std::size_t unreplayed_tests = 0;
};

/// Replays the part's tests and counts what they cover, trusting nothing that the part claims.
/// The state space is explored only to learn which items there are, and to check the certificate
/// if the target is the part's own. Under a time limit, the search gets half of the time.
Coverage measure_coverage(const Target& target, const SuitePart& part,
                          const CoverageOptions& options, Context& context);

} // namespace tinct
