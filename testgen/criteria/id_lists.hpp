#pragma once

#include "statespace/graph/state_graph.hpp"

namespace tinct {

/// A list of ids for each index, such as the items of each arc. Most criteria never have more than
/// one to a list, and then this is one flat array.
class IdLists {
public:
    IdLists() = default;
    /// So many empty lists.
    explicit IdLists(std::size_t size) : first_(size, none) {}

    /// The lists must be filled in the order of their indices.
    void add(std::uint32_t index, std::uint32_t id) {
        if (first_[index] == none) {
            first_[index] = id;
            return;
        }
        further_begins_.resize(std::size_t{index} + 1, further_.size());
        further_.push_back(id);
    }

    std::size_t size() const { return first_.size(); }
    bool has_an_empty_list() const { return std::ranges::count(first_, none) > 0; }
    bool has_a_list_of_several() const { return !further_.empty(); }

    /// `none` if the list is empty, or if there are no lists at all.
    std::uint32_t first(std::uint32_t index) const { return first_.empty() ? none : first_[index]; }

    template <typename Visitor>
    void visit(std::uint32_t index, const Visitor& visit) const {
        const std::uint32_t id = first(index);
        if (id == none) {
            return;
        }
        visit(id);
        if (has_a_list_of_several()) [[unlikely]] {
            for (const std::uint32_t other : further(index)) {
                visit(other);
            }
        }
    }

private:
    std::size_t further_begin(std::size_t index) const {
        return index < further_begins_.size() ? further_begins_[index] : further_.size();
    }
    std::span<const std::uint32_t> further(std::size_t index) const {
        return {further_.data() + further_begin(index), further_.data() + further_begin(index + 1)};
    }

    std::vector<std::uint32_t> first_;
    /// The ids after the first, list by list, and where each list begins up to the last that has
    /// any.
    std::vector<std::uint32_t> further_;
    std::vector<std::size_t> further_begins_;
};

} // namespace tinct
