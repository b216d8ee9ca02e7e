#pragma once

#include "cpn/firing/run.hpp"
#include "tools/render/json.hpp"

namespace tinct {

/// The numbered steps from position `first` on, each with only what it changed.
std::string run_text(const PreparedNet& net, const Run& run, std::size_t first = 0);

/// Sets `steps`, `trace` and the last `marking`, and `loop` for a lasso.
void set_run(Json& report, const PreparedNet& net, const Run& run);

} // namespace tinct
