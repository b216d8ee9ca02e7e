#pragma once

#include "testgen/generate/levels/incremental.hpp"

namespace tinct {

/// Counts of the things of one state space, or of those that two share by value.
struct Inventory {
    std::uint64_t events = 0;
    std::uint64_t states = 0;
    std::uint64_t pairs = 0;
};

/// What happens when one level's tests are followed, by their labels, on another level.
struct CrossReplay {
    /// The tests that stop at one label, because no event with it is enabled.
    struct Divergence {
        std::string label;
        std::uint64_t tests = 0;
        /// From 1.
        std::uint64_t earliest_step = UINT64_MAX;
    };

    std::uint64_t tests = 0;
    std::uint64_t run_to_end = 0;
    /// The most common first.
    std::vector<Divergence> divergences = {};
    /// What the tests cover there, up to where they stop.
    std::uint64_t pairs = 0;
    std::uint64_t goal_items = 0;
};

struct ComparedLevel {
    std::string name;
    std::uint64_t transitions = 0;
    Inventory inventory = {};
    SuiteFigures all_pairs = {};
    /// The criteria for what it adds, and their suite. The first level has neither.
    std::string goal = {};
    std::optional<SuiteFigures> goal_suite = {};
    /// With each level, and of this level's tests on each level.
    std::vector<Inventory> shared = {};
    std::vector<CrossReplay> replays = {};
};

struct Comparison {
    std::vector<ComparedLevel> levels;
    Saving saving;
    /// The suite of each level for what it adds.
    std::vector<GeneratedPart> incremental;
};

/// Which of a level's suites is replayed on the others.
enum class ReplayedSuite { AllPairs, Incremental };

Comparison compare_levels(const std::vector<Level>& levels, ReplayedSuite replayed,
                          const GenerationOptions& options, Context& context);

} // namespace tinct
