#pragma once

#include "statespace/runtime/watchdog.hpp"

#include <array>
#include <bit>
#include <cstring>
#include <optional>
#include <vector>

namespace tinct {

/// The result of an operation for each list of operands, of which the last is never zero. It
/// forgets nothing, so work that was left at a pause is quickly caught up with.
template <std::size_t Arity>
class OperationCache {
public:
    using Operands = std::array<std::uint32_t, Arity>;

    std::optional<std::uint32_t> find(const Operands& operands) const {
        const Entry& entry = entries_[position_of(operands, entries_, shift_)];
        return entry.is_used() ? std::optional(entry.result) : std::nullopt;
    }

    /// Returns the result.
    std::uint32_t add(const Operands& operands, std::uint32_t result) {
        if (3 * (size_ + 1) > 2 * entries_.size()) {
            grow();
        }
        entries_[position_of(operands, entries_, shift_)] = {operands, result};
        ++size_;
        return result;
    }

private:
    struct Entry {
        Operands operands = {};
        std::uint32_t result = 0;

        bool is_used() const { return operands.back() != 0; }
        bool is_for(const Operands& others) const {
            return std::memcmp(operands.data(), others.data(), sizeof(Operands)) == 0;
        }
    };

    static std::size_t position_of(const Operands& operands, const std::vector<Entry>& entries,
                                   unsigned shift) {
        constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
        std::uint64_t mixed = operands[0];
        for (std::size_t index = 1; index < Arity; ++index) {
            mixed = (std::rotl(mixed, 32) ^ operands[index]) * golden_ratio;
        }
        std::size_t position = ((mixed ^ (mixed >> 32U)) * golden_ratio) >> shift;
        while (entries[position].is_used() && !entries[position].is_for(operands)) {
            position = (position + 1) & (entries.size() - 1);
        }
        return position;
    }

    /// It can take seconds, so it heeds the limits.
    void grow() {
        if (!may_allocate(2 * entries_.size() * sizeof(Entry))) {
            stop_at(Limit::Memory);
        }
        std::vector<Entry> larger;
        larger.reserve(2 * entries_.size());
        while (larger.size() < 2 * entries_.size()) {
            checkpoint();
            larger.resize(larger.size() + first_size);
        }
        for (const Entry& entry : entries_) {
            checkpoint();
            if (entry.is_used()) {
                larger[position_of(entry.operands, larger, shift_ - 1)] = entry;
            }
        }
        entries_ = std::move(larger);
        --shift_;
    }

    static constexpr std::size_t first_size = 64;

    std::vector<Entry> entries_ = std::vector<Entry>(first_size);
    unsigned shift_ = 58;
    std::size_t size_ = 0;
};

} // namespace tinct
