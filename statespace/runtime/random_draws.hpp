#pragma once

#include <cmath>
#include <random>

namespace tinct {

/// From 0 up to, and without, 1. The standard library's distributions differ from one make to the
/// next, and what a seed gives must not.
inline double unit_draw(std::mt19937_64& random) {
    return std::ldexp(static_cast<double>(random() >> 11U), -53);
}

/// The finaliser of SplitMix64.
inline std::uint64_t scrambled(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9ULL;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBULL;
    return bits ^ (bits >> 31U);
}

} // namespace tinct
