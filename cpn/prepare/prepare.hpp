#pragma once

#include "cpn/net/configuration.hpp"
#include "cpn/net/prepared_net.hpp"

namespace tinct {

using NetPointer = std::shared_ptr<const PreparedNet>;

/// Checks and compiles the selected version of a net. Throws all the errors that it finds.
NetPointer prepare(const Net& net, const Selection& selection = {});

/// Refuses a net that has no state space, naming the inscriptions that are to blame.
void require_purity(const PreparedNet& net);

} // namespace tinct
