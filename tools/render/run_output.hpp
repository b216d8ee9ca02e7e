#pragma once

#include "cpn/firing/run.hpp"

namespace tinct {

/// The numbered steps from position `first` on, each with only what it changed.
std::string run_text(const PreparedNet& net, const Run& run, std::size_t first = 0);

} // namespace tinct
