#pragma once

#include "testgen/criterion.hpp"
#include "testgen/terrain.hpp"

namespace tinct {

/// Which items are still uncovered, and how many of them lie inside each component.
class Ledger {
public:
    Ledger(const Terrain& terrain, const Items& items);

    bool is_open(ItemId item) const { return item != none && !covered_[item]; }
    bool is_arc_open(ArcId arc) const { return is_open(items_->of_arc(arc)); }
    bool is_state_open(StateId state) const { return is_open(items_->of_state(state)); }
    std::uint32_t open_in(ComponentId component) const { return open_in_[component]; }
    std::size_t covered_count() const { return covered_count_; }

    /// Tells whether the item was open.
    bool cover(ItemId item);

private:
    const Items* items_;
    /// By item: the components that hold it, each once.
    Groups<ComponentId> holders_;
    std::vector<bool> covered_;
    std::vector<std::uint32_t> open_in_;
    std::size_t covered_count_ = 0;
};

} // namespace tinct
