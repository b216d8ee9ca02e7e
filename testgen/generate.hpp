#pragma once

#include "statespace/analysis/growth.hpp"
#include "testgen/hotspot/hotspot.hpp"
#include "testgen/suite/suite.hpp"

namespace tinct {

/// The size and the reach of some tests.
struct SuiteFigures {
    std::uint64_t tests = 0;
    std::uint64_t steps = 0;
    std::uint64_t items = 0;
    std::uint64_t covered = 0;
    std::uint64_t deadlock_endings = 0;
    /// When there is one, more items may exist.
    Limit limit = Limit::None;
    /// At a limit: the places that grow fastest.
    std::vector<Growth> growth = {};

    bool is_complete() const { return limit == Limit::None && covered == items; }
    SuiteFigures& operator+=(const SuiteFigures& other);
};

struct GenerationOptions {
    SearchOptions search = {};
    GenerationProgress on_progress = {};
};

struct GeneratedPart {
    SuitePart part;
    SuiteFigures figures;
    std::uint64_t states = 0;
    std::uint64_t state_pairs = 0;
    std::vector<std::string> never_occurring;
};

/// Explores the net, which was prepared for `selection`, and covers the criterion.
GeneratedPart generate(const NetPointer& net, const Selection& selection,
                       const std::string& criterion, const GenerationOptions& options,
                       Workers& workers);

struct IncrementalSuite {
    std::vector<GeneratedPart> levels;
    SuiteFigures total;
    /// A suite for all pairs of the last level, for comparison.
    SuiteFigures all_pairs;
    /// The pairs of the last level that no test of any level passes through.
    std::uint64_t pairs_left_out = 0;
};

/// Covers all pairs of the first level, and of each later level the goal that it adds.
IncrementalSuite generate_incremental(const Net& net, const std::vector<std::string>& settings,
                                      const GenerationOptions& options, Workers& workers);

} // namespace tinct
