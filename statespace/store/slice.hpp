#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace tinct {

/// Positions in a vector that keeps growing.
struct Slice {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    bool empty() const { return begin == end; }
    template <typename Element>
    std::span<const Element> of(const std::vector<Element>& elements) const {
        return {elements.data() + begin, elements.data() + end};
    }
};

} // namespace tinct
