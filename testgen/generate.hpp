#pragma once

#include "testgen/budget/budget.hpp"
#include "testgen/figures.hpp"
#include "testgen/inheritance.hpp"
#include "testgen/minimal/minimal.hpp"
#include "testgen/parallel_arcs.hpp"

namespace tinct {

struct GenerationOptions {
    SearchOptions search = {};
    Method method = {};
    GenerationProgress progress = {};
    /// How many uncovered items are put into words.
    std::size_t most_listed = 10;
    /// Whether tests of an older suite go when the others cover all that they do.
    bool drops_redundant = false;
    TestedElsewhere elsewhere = {};
};

struct GeneratedPart {
    SuitePart part;
    /// The walks that the part's tests were made from.
    TestPaths paths;
    SuiteFigures figures;
    StepQuality step_quality = StepQuality::Unproved;
    std::uint64_t states = 0;
    std::uint64_t state_pairs = 0;
    std::vector<Omission> left_out = {};
    /// When there was an older part.
    std::optional<Changes> changes = {};
    /// For a level that needs more than its share of the suite's budget: that share.
    std::optional<Budget> share = {};
};

/// Just the walks.
TestPaths choose_tests(const Terrain& terrain, const Items& items, const Method& method,
                       const GenerationProgress& progress);

/// Covers the target on its graph, beginning with the tests of the older part if there is one.
/// Those can be judged only on a complete graph, so a partial one then gets no tests.
GeneratedPart cover(const Terrain& terrain, const Target& target, const GenerationOptions& options,
                    Workers& workers, const SuitePart* older = nullptr);

/// Explores the net, and covers the target.
GeneratedPart generate(const Target& target, const GenerationOptions& options, Workers& workers,
                       const SuitePart* older = nullptr);

} // namespace tinct
