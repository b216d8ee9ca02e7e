#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

namespace tinct {

/// Finds the ids of things that are kept elsewhere, by open addressing.
///
/// It is one array, so it is freed at once. Freeing the nodes of a map with millions of entries
/// takes seconds, which a job does not have after its time limit.
class IdIndex {
public:
    std::size_t size() const { return size_; }

    /// `is_sought(id)` tells whether the thing with that id is the one.
    template <typename Test>
    std::optional<std::uint32_t> find(std::size_t hash, const Test& is_sought) const {
        if (slots_.empty()) {
            return std::nullopt;
        }
        const std::uint32_t mark = mark_of(hash);
        for (std::size_t position = mark;; ++position) {
            const Slot& slot = slots_[position & (slots_.size() - 1)];
            if (slot.id == vacant) {
                return std::nullopt;
            }
            if (slot.mark == mark && is_sought(slot.id)) {
                return slot.id;
            }
        }
    }

    /// For a thing that it lacks. If memory runs out, it stays as it was.
    void add(std::size_t hash, std::uint32_t id) {
        if (2 * (size_ + 1) > slots_.size()) {
            grow();
        }
        put({mark_of(hash), id});
        ++size_;
    }

private:
    static constexpr std::uint32_t vacant = UINT32_MAX;

    struct Slot {
        std::uint32_t mark = 0;
        std::uint32_t id = vacant;
    };

    static std::uint32_t mark_of(std::uint64_t hash) {
        return static_cast<std::uint32_t>((hash * 0x9E3779B97F4A7C15) >> 32U);
    }

    void put(Slot slot) {
        std::size_t position = slot.mark;
        while (slots_[position & (slots_.size() - 1)].id != vacant) {
            ++position;
        }
        slots_[position & (slots_.size() - 1)] = slot;
    }

    void grow() {
        std::vector<Slot> old(std::max<std::size_t>(4, 2 * slots_.size()));
        old.swap(slots_);
        for (const Slot slot : old) {
            if (slot.id != vacant) {
                put(slot);
            }
        }
    }

    std::vector<Slot> slots_;
    std::size_t size_ = 0;
};

} // namespace tinct
