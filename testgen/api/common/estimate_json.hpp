#pragma once

#include "statespace/search/simulation.hpp"
#include "testgen/api/common/json.hpp"

namespace tinct {

/// Sets the keys that all estimates from random runs share.
void set_estimate(Json& report, const Estimate& estimate);

} // namespace tinct
