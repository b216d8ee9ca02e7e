#pragma once

#include "cpn/firing/run.hpp"
#include "testgen/api/common/json.hpp"

namespace tinct {

/// The defined values, by the names of the transition's variables.
Json binding_json(const PreparedTransition& transition, std::span<const Value> values);

/// Sets `steps`, `trace` and the last `marking`, and `loop` for a lasso.
void set_run(Json& report, const PreparedNet& net, const Run& run);

} // namespace tinct
