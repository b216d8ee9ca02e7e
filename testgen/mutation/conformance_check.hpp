#pragma once

// A mutant plays the real system, and the original net judges it as `tinct run` would.

#include "testgen/mutation/outside_view.hpp"

namespace tinct {

/// A step of a test, in terms that hold for any version of the net.
struct Challenge {
    Value label;
    /// What the test expects to observe afterwards. Undefined for a negative step.
    Value observed;
};

/// Whether the mutant fails the test, whichever of its events with a label it chooses.
bool kills(std::span<const Challenge> test, OutsideView& original, OutsideView& mutant);

struct Distinction {
    /// From the least telling to the most.
    enum class Kind {
        /// No test can tell them apart.
        None,
        /// The search met a limit first.
        Unknown,
        /// The mutant only adds labels that the original never has, so no test asks for them.
        Foreign,
        /// The mutant only allows more, so it takes a negative test.
        Negative,
        Positive,
    };

    Kind kind = Kind::None;
    /// The labels of a shortest test that can tell them apart.
    std::vector<Value> labels = {};
};

/// Searches the sets of states that both can be in after the same labels and observations.
Distinction distinguish(OutsideView& original, OutsideView& mutant, std::size_t most_pairs);

} // namespace tinct
