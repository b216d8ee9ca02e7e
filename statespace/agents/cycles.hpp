#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace tinct {

/// Vertices, from the lowest of them on.
using Cycle = std::vector<std::uint32_t>;

struct CycleQuery {
    /// For each vertex.
    std::vector<std::vector<std::uint32_t>> successors;
    /// Whether the vertex may follow the path.
    std::function<bool(std::span<const std::uint32_t>, std::uint32_t)> may_follow;
    /// If set, only the cycles that it accepts are listed.
    std::function<bool(const Cycle&)> is_wanted = {};
};

struct CycleList {
    std::vector<Cycle> cycles;
    /// If not, there may be more, though none that is shorter.
    bool is_complete = true;
};

/// The simple cycles, each once and the shortest first. There can be exponentially many, and as
/// many blind alleys, so both the list and the work have a limit.
///
/// It deepens iteratively within each strongly connected component, and leaves a path as soon as
/// the shortest way back to its start is too long.
CycleList shortest_cycles(const CycleQuery& query, std::size_t most_cycles);

} // namespace tinct
