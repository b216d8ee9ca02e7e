#pragma once

#include "cpn/net/configuration.hpp"
#include "cpn/net/prepared_net.hpp"

namespace tinct {

using NetPointer = std::shared_ptr<const PreparedNet>;

/// Checks and compiles the selected version of a net. Throws all the errors that it finds.
NetPointer prepare(const Net& net, const Selection& selection = {});

} // namespace tinct
