#pragma once

#include "cpn/net/prepared_net.hpp"

namespace tinct::python {

/// What a system under test must offer for this net: its `transitions`, `parameters` and
/// `observations`. JSON cannot tell a tuple from a list, so labels and parameters have their types.
std::string interface_json(const PreparedNet& net);

} // namespace tinct::python
