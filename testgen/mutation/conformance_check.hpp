#pragma once

// A mutant plays the real system, and the original net judges it as `tinct run` would.

#include "testgen/conformance/script.hpp"
#include "testgen/mutation/tested_net.hpp"

namespace tinct {

/// Whether the mutant fails the test, whichever of its events with a label it chooses. The script
/// has the labels and the arcs of the original.
bool kills(const Script& test, TestedNet& original, TestedNet& mutant);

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
    std::vector<std::string> labels = {};
};

/// Searches the sets of states that both can be in after the same labels and observations.
Distinction distinguish(TestedNet& original, TestedNet& mutant, std::size_t most_pairs);

} // namespace tinct
