#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tinct {

enum class Strategy { Hotspot, Minimal, Random, Walk };

std::string_view to_string(Strategy strategy);
std::optional<Strategy> strategy_named(std::string_view name);
std::vector<std::string> strategy_names();

/// The others make random choices.
inline bool needs_graph(Strategy strategy) {
    return strategy == Strategy::Hotspot || strategy == Strategy::Minimal;
}

/// The most that a suite may take.
struct Budget {
    static constexpr std::uint64_t unlimited = UINT64_MAX;

    std::uint64_t tests = unlimited;
    std::uint64_t steps = unlimited;
    /// The steps of one test.
    std::uint64_t length = unlimited;

    bool operator==(const Budget&) const = default;
    /// The most steps that the next test may take.
    std::uint64_t room() const { return std::min(steps, length); }
    void spend(std::uint64_t spent_tests, std::uint64_t spent_steps);
    void refund(std::uint64_t spent_tests, std::uint64_t spent_steps);
};

/// How tests are chosen.
struct Method {
    Strategy strategy = Strategy::Hotspot;
    /// For `Strategy::Random` and `Strategy::Walk`.
    std::uint64_t seed = 1;
    Budget budget = {};
    /// Whether a test stops at its last new item, and does not run on to a final marking.
    bool open_ended = false;

    bool operator==(const Method&) const = default;
};

} // namespace tinct
