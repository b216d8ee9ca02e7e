#pragma once

#include "cpn/source/checkpoint.hpp"

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace tinct {

/// Values grouped by key in one array. Looking at a group is a checkpoint.
template <typename Element>
class Groups {
public:
    /// `produce(add)` must call `add(key, element)` for each member. It is called twice.
    template <typename Producer>
    Groups(std::size_t keys, const Producer& produce) : first_(keys + 2) {
        produce([&](std::size_t key, const Element& /*element*/) { ++first_[key + 2]; });
        std::partial_sum(first_.begin(), first_.end(), first_.begin());
        elements_.resize(first_.back());
        produce([&](std::size_t key, const Element& element) {
            elements_[first_[key + 1]++] = element;
        });
    }

    std::span<const Element> operator[](std::size_t key) const {
        checkpoint();
        return {elements_.data() + first_[key], elements_.data() + first_[key + 1]};
    }

private:
    std::vector<std::uint32_t> first_;
    std::vector<Element> elements_;
};

} // namespace tinct
