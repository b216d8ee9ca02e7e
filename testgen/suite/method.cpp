#include "testgen/suite/method.hpp"

#include <array>

namespace tinct {
namespace {

constexpr std::array all_strategies{Strategy::Hotspot, Strategy::Minimal, Strategy::Random,
                                    Strategy::Walk};

} // namespace

std::string_view to_string(Strategy strategy) {
    switch (strategy) {
    case Strategy::Minimal:
        return "minimal";
    case Strategy::Random:
        return "random";
    case Strategy::Walk:
        return "walk";
    default:
        return "hotspot";
    }
}

std::optional<Strategy> strategy_named(std::string_view name) {
    for (const Strategy strategy : all_strategies) {
        if (to_string(strategy) == name) {
            return strategy;
        }
    }
    return std::nullopt;
}

std::vector<std::string> strategy_names() {
    std::vector<std::string> names;
    for (const Strategy strategy : all_strategies) {
        names.emplace_back(to_string(strategy));
    }
    return names;
}

void Budget::spend(std::uint64_t spent_tests, std::uint64_t spent_steps) {
    tests -= tests == unlimited ? 0 : std::min(tests, spent_tests);
    steps -= steps == unlimited ? 0 : std::min(steps, spent_steps);
}

void Budget::refund(std::uint64_t spent_tests, std::uint64_t spent_steps) {
    tests += tests == unlimited ? 0 : spent_tests;
    steps += steps == unlimited ? 0 : spent_steps;
}

} // namespace tinct
