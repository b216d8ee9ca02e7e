#pragma once

#include "statespace/system/forward_search.hpp"
#include "testgen/conformance/state_set.hpp"
#include "testgen/criteria/covered_set.hpp"
#include "testgen/generate/graph/condensation.hpp"

#include <mutex>

namespace tinct {

/// What a run has covered, and where to go when the system has left a test's way. Thread-safe.
///
/// It aims at the nearest item that is still open. The system cannot be made to take an arc of its
/// own, so it gives up on one that has been passed over a few times.
class Steering {
public:
    using ArcFilter = std::function<bool(ArcId)>;

    Steering(const Condensation& condensation, const Items& items);

    /// The way to the nearest open item. Empty if there is none.
    ArcPath toward_open_item(StateId from);
    /// The next arc on a shortest way to a test's end, or `none`.
    ArcId toward_end(StateId from) const;

    /// Whether the runner has stopped trying to make the system take the arc.
    bool has_given_up_on(ArcId arc);
    /// Whether the step still has an item that no test has come to.
    bool is_open(ArcId arc);
    /// Whether it would still try to reach an arc that `is_wanted` accepts.
    bool can_reach(StateId from, const ArcFilter& is_wanted);

    /// The system has probably taken the arc. That guides the search, and is not yet counted.
    void note_taken(ArcId arc);
    void note_passed_over(ArcId arc);

    /// Counts what the system has covered for certain.
    void credit(const StateSet& state_set);
    const CoveredSet& achieved() const { return achieved_; }
    /// By transition, whether the system has made it.
    const std::vector<bool>& made() const { return made_; }

private:
    bool is_worth_trying(ArcId arc) const;
    bool has_open_item(ArcId arc) const;
    ArcPath search(StateId from, const ArcFilter& is_wanted, const StateFilter& may_leave);

    const Condensation& condensation_;
    const StateGraph& graph_;
    std::mutex mutex_;
    CoveredSet achieved_;
    std::vector<bool> made_;
    CoveredSet approached_;
    std::vector<std::uint8_t> times_passed_over_;
    /// States from which no open item can be reached any more.
    std::vector<bool> exhausted_;

    ForwardSearch<const StateGraph> search_;
};

} // namespace tinct
