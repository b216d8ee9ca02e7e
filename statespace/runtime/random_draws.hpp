#pragma once

#include <cmath>
#include <random>

namespace tinct {

/// From 0 up to, and without, 1. The standard library's distributions differ from one make to the
/// next, and what a seed gives must not.
inline double unit_draw(std::mt19937_64& random) {
    return std::ldexp(static_cast<double>(random() >> 11U), -53);
}

} // namespace tinct
