#pragma once

#include "testgen/criteria/items.hpp"
#include "testgen/generate/graph/condensation.hpp"

namespace tinct {

/// For each item, the shortest test that covers it and finishes.
class ShortestTests {
public:
    struct Way {
        /// Where that test meets its last new item.
        Site site;
        std::uint64_t length;
    };

    ShortestTests(const Condensation& condensation, const Items& items);

    const Way& to(ItemId item) const { return ways_[item]; }
    /// The fewest steps from the initial state.
    std::uint32_t depth(StateId state) const { return depths_[state]; }

private:
    std::vector<std::uint32_t> depths_;
    std::vector<Way> ways_;
};

} // namespace tinct
