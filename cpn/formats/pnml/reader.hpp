#pragma once

#include "cpn/net/net.hpp"

namespace tinct {

/// Adds the place/transition net or the symmetric net of a PNML file. Its pages become one.
/// Whatever changes the net's behaviour is honoured or refused, and what is not known is warned of.
void add_pnml_net(const SourcePointer& source, Net& net);

} // namespace tinct
