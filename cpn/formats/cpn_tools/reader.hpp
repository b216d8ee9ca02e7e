#pragma once

#include "cpn/net/net.hpp"

namespace tinct {

/// Adds the net of a CPN Tools or CPN IDE file. Each page becomes a module, and each top page an
/// instance of its module.
void add_cpn_tools_net(const SourcePointer& source, Net& net);

} // namespace tinct
