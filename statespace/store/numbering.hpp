#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <new>
#include <optional>
#include <vector>

namespace tinct {

/// Numbers rows of integers as they come. There can be millions, so it uses open addressing:
/// std::unordered_map takes several times the time and the memory.
template <std::size_t Width>
class Numbering {
public:
    using Row = std::array<std::uint32_t, Width>;

    std::size_t size() const { return rows_.size(); }
    const Row& operator[](std::uint32_t number) const { return rows_[number]; }

    std::optional<std::uint32_t> find(const Row& row) const {
        const std::uint32_t number = slots_[slot_for(row)];
        return number != vacant ? std::optional(number) : std::nullopt;
    }

    /// The row's number, be it old or new.
    std::uint32_t add(const Row& row) {
        if (2 * rows_.size() >= slots_.size()) {
            grow();
        }
        std::uint32_t& number = slots_[slot_for(row)];
        if (number == vacant) {
            rows_.push_back(row);
            number = static_cast<std::uint32_t>(rows_.size() - 1);
        }
        return number;
    }

private:
    static constexpr std::uint32_t vacant = UINT32_MAX;

    std::size_t home_of(const Row& row) const {
        constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
        std::uint64_t hash = 0;
        for (const std::uint32_t part : row) {
            hash = (std::rotl(hash, 23) ^ part) * golden_ratio;
        }
        return hash >> (std::countl_zero(std::uint64_t{slots_.size()}) + 1);
    }

    std::size_t slot_after(std::size_t slot) const { return (slot + 1) & (slots_.size() - 1); }

    std::size_t slot_for(const Row& row) const {
        std::size_t slot = home_of(row);
        while (slots_[slot] != vacant && rows_[slots_[slot]] != row) {
            slot = slot_after(slot);
        }
        return slot;
    }

    void grow() {
        if (slots_.size() > vacant) {
            throw std::bad_alloc(); // The numbers would run out.
        }
        slots_.assign(2 * slots_.size(), vacant);
        for (std::uint32_t number = 0; number < rows_.size(); ++number) {
            std::size_t slot = home_of(rows_[number]);
            while (slots_[slot] != vacant) {
                slot = slot_after(slot);
            }
            slots_[slot] = number;
        }
    }

    std::vector<Row> rows_;
    /// Their number is a power of two.
    std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(16, vacant);
};

} // namespace tinct
