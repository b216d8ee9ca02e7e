#pragma once

#include "testgen/tally.hpp"
#include "testgen/terrain.hpp"

namespace tinct {

/// A tally that also knows how many open items lie inside each component.
class Ledger {
public:
    Ledger(const Terrain& terrain, const Items& items);

    const Tally& tally() const { return tally_; }
    bool is_arc_open(ArcId arc) const { return tally_.open_on_arc(arc) > 0; }
    bool is_state_open(StateId state) const { return tally_.open_on_state(state) > 0; }
    std::uint32_t open_in(ComponentId component) const { return open_in_[component]; }

    void cover(ItemId item);
    void add(const Trace& walk);

private:
    Tally tally_;
    /// By item: the components that hold it, each once.
    Groups<ComponentId> holders_;
    std::vector<std::uint32_t> open_in_;
};

} // namespace tinct
