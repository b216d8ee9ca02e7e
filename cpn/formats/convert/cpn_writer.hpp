#pragma once

#include "cpn/net/net.hpp"

namespace tinct {

/// The net as a CPN Tools file of format 6, with a page for each module.
std::string cpn_tools_text(Net net);

} // namespace tinct
