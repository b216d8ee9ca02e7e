#pragma once

#include "support/program.hpp"

#include <tinct/tinct.hpp>

namespace tinct::test {

inline std::string refusal_of(const std::function<void()>& step) {
    try {
        step();
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

inline NetBuilder counter() {
    NetBuilder builder;
    builder.declare("param Most = 2; colset Number = int; var n : Number;")
        .place("the \"count\"", "Number", "0")
        .transition("in", "n < Most")
        .input("the \"count\"", "n")
        .output("the \"count\"", "n + 1");
    return builder;
}

/// A lift that first only rises, then also sinks, and at last can be parked.
inline const std::string lift_levels = R"(
    param Top = 2; colset Floor = int; var n : Floor;
    place At : Floor = 0;
    transition Up [n < Top] in At : n out At : n + 1;
    transition Down [n > 0] in At : n out At : n - 1;
    transition Park [n = 1] in At : n;
    goal Sinks = Down;
    level Rising without Down, Park;
    level Sinking without Park adds Sinks;
    level Parking;)";

} // namespace tinct::test
