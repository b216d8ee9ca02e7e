#pragma once

// Covering the arcs of an acyclic graph with the fewest paths is a minimum flow with lower bounds:
// Ntafos and Hakimi, "On Path Cover Problems in Digraphs and Applications to Program Testing". One
// test can tour a whole component, so on the graph of components this holds for any net.

#include "testgen/criteria/items.hpp"
#include "testgen/generate/graph/condensation.hpp"
#include "testgen/suite/method.hpp"

namespace tinct {

/// Beyond this many links, a minimum-cost flow takes minutes.
constexpr std::size_t most_links_for_steps = 500'000;

/// What is known about the steps of a suite with the fewest tests.
enum class StepQuality {
    Fewest,
    /// Fewer steps would do only if fewer tests ended at a final marking.
    FewestForItsEndings,
    Unproved,
    TooLargeToOptimise,
};

struct MinimalTests {
    TestPaths tests;
    /// Items of which no test can cover two. There is one for each test, unless items are
    /// scattered.
    std::vector<ItemId> certificate;
    StepQuality steps = StepQuality::Unproved;
};

/// The fewest tests, and with that many the fewest steps where a flow can find them: when the only
/// cycles are self-loops, or every pair is to be covered. Scattered items are added by hot-spot.
MinimalTests minimal_tests(const Condensation& condensation, const Items& items, Context& context);

/// The certificate alone.
std::vector<ItemId> find_certificate(const Condensation& condensation, const Items& items);

/// This many tests that cover the most items, scattered ones apart. None if the graph is too large.
TestPaths richest_tests(const Condensation& condensation, const Items& items, std::uint64_t count);

} // namespace tinct
