#pragma once

#include "cpn/source/checkpoint.hpp"

#include <cstdint>
#include <limits>
#include <vector>

namespace tinct {

using StateId = std::uint32_t;
using EventId = std::uint32_t;
using ArcId = std::uint32_t;

constexpr StateId initial_state = 0;
/// No state, event or arc.
constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

/// Consecutive ids, for a range-for. A long loop over them passes checkpoints.
class IdRange {
public:
    struct Iterator {
        std::uint32_t id;
        std::uint32_t operator*() const { return id; }
        void operator++() {
            if (++id % 4096 == 0) {
                checkpoint();
            }
        }
        bool operator==(const Iterator&) const = default;
    };

    IdRange(std::size_t first, std::size_t last)
        : first_(static_cast<std::uint32_t>(first)), last_(static_cast<std::uint32_t>(last)) {}

    Iterator begin() const { return {first_}; }
    Iterator end() const { return {last_}; }
    std::uint32_t first() const { return first_; }
    std::uint32_t size() const { return last_ - first_; }

private:
    std::uint32_t first_;
    std::uint32_t last_;
};

/// Arcs that follow each other, as a rule from the initial state.
using ArcPath = std::vector<ArcId>;

struct IncomingArc {
    StateId source;
    ArcId arc;
};

} // namespace tinct
