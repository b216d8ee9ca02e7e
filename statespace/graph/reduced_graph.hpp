#pragma once

#include "statespace/graph/growth.hpp"
#include "statespace/graph/traces.hpp"

namespace tinct {

/// What is left of a search that skips arcs or does not keep them all, such as the tree of first
/// arrivals. Its paths are runs of the net, but nothing follows from an arc that it lacks.
///
/// So it is no `StateGraph` and never gives one out: CTL, components and coverage cannot take it.
class ReducedGraph {
public:
    explicit ReducedGraph(StateGraph kept) : kept_(std::move(kept)), paths_(kept_) {}
    ReducedGraph(const ReducedGraph&) = delete;
    ReducedGraph& operator=(const ReducedGraph&) = delete;

    std::size_t state_count() const { return kept_.state_count(); }
    Limit limit() const { return kept_.limit(); }
    std::vector<Growth> fastest_growing() const { return tinct::fastest_growing(kept_); }

    /// The shortest among the arcs that it has, replayed by the plain rule.
    Run run_to(StateId state) const { return replay(kept_, paths_.to(state)); }
    InputError with_trace(const InputError& error, StateId state) const {
        return tinct::with_trace(error, kept_, state);
    }

private:
    StateGraph kept_;
    ShortestPaths paths_;
};

} // namespace tinct
