#pragma once

#include "testgen/criteria/covered_set.hpp"
#include "testgen/generate/graph/condensation.hpp"

namespace tinct {

/// A covered set that also knows how many open items lie inside each component.
class ComponentWeights {
public:
    ComponentWeights(const Condensation& condensation, const Items& items);

    const CoveredSet& covered_set() const { return covered_set_; }
    bool is_arc_open(ArcId arc) const { return covered_set_.open_on_arc(arc) > 0; }
    bool is_state_open(StateId state) const { return covered_set_.open_on_state(state) > 0; }
    std::uint32_t open_in(ComponentId component) const { return open_in_[component]; }

    void cover(ItemId item);
    void add(const ArcPath& walk);

private:
    CoveredSet covered_set_;
    /// By item: the components that hold it, each once.
    Groups<ComponentId> holders_;
    std::vector<std::uint32_t> open_in_;
};

} // namespace tinct
