#pragma once

#include "statespace/store/slice.hpp"

namespace tinct {

/// A flat hash map from a waiting binding and a colour to what becomes of them.
class JoinTable {
public:
    static std::uint64_t key_of(std::uint32_t node, std::uint32_t colour) {
        return ((std::uint64_t{node} + 1) << 32U) | colour;
    }

    const Slice* find(std::uint64_t key) const {
        const Entry& entry = entries_[position_of(key)];
        return entry.key == key ? &entry.children : nullptr;
    }

    void add(std::uint64_t key, Slice children) {
        if (2 * ++size_ > entries_.size()) {
            grow();
        }
        entries_[position_of(key)] = {key, children};
    }

    std::size_t size() const { return size_; }

private:
    struct Entry {
        std::uint64_t key = 0;
        Slice children;
    };

    std::size_t position_of(std::uint64_t key) const {
        std::size_t position = (key * 0x9E3779B97F4A7C15ULL) >> shift_;
        while (entries_[position].key != key && entries_[position].key != 0) {
            position = (position + 1) & (entries_.size() - 1);
        }
        return position;
    }

    void grow() {
        std::vector<Entry> old(2 * entries_.size());
        old.swap(entries_);
        --shift_;
        for (const Entry& entry : old) {
            if (entry.key != 0) {
                entries_[position_of(entry.key)] = entry;
            }
        }
    }

    std::vector<Entry> entries_ = std::vector<Entry>(256);
    unsigned shift_ = 56;
    std::size_t size_ = 0;
};

} // namespace tinct
