#pragma once

#include "testgen/conformance/script.hpp"

#include <mutex>
#include <set>
#include <unordered_set>

namespace tinct {

/// Hands out the negative steps for each state once: events that the net forbids there, and not
/// just by an assumed part. If there are too many, the labels take turns. Thread-safe.
class Refusals {
public:
    Refusals(const Specification& specification, std::size_t most_in_a_state);

    /// A test has this step of its own, so it is not handed out.
    void exclude(StateId state, LabelId label);

    /// Empty after the first call for a state.
    Script claim(StateId state);
    /// The steps could not be taken, so the next to come there gets them.
    void give_back(StateId state);

    /// For a test that will not be steered: the script with the steps for its states.
    Script with_refusals(const Script& script);

private:
    const Specification& specification_;
    std::size_t most_in_a_state_;
    std::mutex mutex_;
    std::unordered_set<StateId> visited_;
    std::set<std::pair<StateId, LabelId>> excluded_;
    LabelId next_label_ = 0;
};

} // namespace tinct
