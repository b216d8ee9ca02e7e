#pragma once

#include "testgen/generate/graph/hotspot/component_weights.hpp"

namespace tinct {

/// Leads a tour of one component to its nearest uncovered item.
///
/// A search from each stop would be quadratic. But distances only grow, so the last known distance
/// is a lower bound: we follow arcs that go down by one, raise the bound where none does, and
/// recompute all bounds once that has cost as much as recomputing would.
class NearestItem {
public:
    NearestItem(const Condensation& condensation, const ComponentWeights& weights);

    /// The shortest walk from the state that covers an open item of its component. There must be
    /// one, and it must not be the state itself.
    ArcPath from(StateId start);

private:
    ArcId open_arc_of(StateId state);
    bool has_work(StateId state);
    ArcId descending_arc(StateId state);
    void measure(ComponentId component);

    const Condensation* condensation_;
    const ComponentWeights* weights_;
    std::vector<std::uint32_t> distances_;
    /// For each state, how many of its arcs are known to have nothing to offer.
    std::vector<std::uint32_t> spent_arcs_;
    ComponentId measured_ = none;
    /// What may still be spent on raising bounds.
    std::int64_t allowance_ = 0;
};

} // namespace tinct
