#pragma once

#include "cpn/firing/run.hpp"
#include "statespace/runtime/watchdog.hpp"

namespace tinct {

/// A run to a deadlock, without the steps that it can do without. At a limit it is as short as it
/// has become by then.
Run shorten(const PreparedNet& net, std::vector<Event> events, Watchdog& watchdog);

} // namespace tinct
