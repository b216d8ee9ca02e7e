#pragma once

#include "testgen/generate/graph/hotspot/component_weights.hpp"

namespace tinct {

/// Finds, again and again, the path through the components that meets the most uncovered items.
///
/// Recomputing every component's gain for each test is quadratic. But gains only fall, so the last
/// known gain is an upper bound. We search for a path that still reaches the start's bound, and
/// lower the bound of each component where that fails. A path that reaches its bound is heaviest.
class HeaviestPaths {
public:
    HeaviestPaths(const Condensation& condensation, const ComponentWeights& weights);

    /// The exits to take, in order. The path stops where there is nothing more to gain.
    std::vector<Condensation::Exit> from(ComponentId start);

private:
    std::uint32_t bound_through(const Condensation::Exit& exit) const {
        return weights_->covered_set().open_on_arc(exit.arc) + weights_->open_in(exit.target) +
               bounds_[exit.target];
    }
    const Condensation::Exit* promising_exit(ComponentId component);
    void lower_bound(ComponentId component);

    const Condensation* condensation_;
    const ComponentWeights* weights_;
    /// For each component, no less than what can be gained after leaving it.
    std::vector<std::uint32_t> bounds_;
    /// For each component, how many of its exits are known to fall short of its bound.
    std::vector<std::uint32_t> failed_exits_;
};

} // namespace tinct
