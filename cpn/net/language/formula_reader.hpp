#pragma once

#include "cpn/net/net.hpp"

namespace tinct {

/// A formula of CTL, one of LTL after "ltl:", or a number after "sup:" or "inf:".
Formula read_formula(Cursor& cursor, Parser& parser);

} // namespace tinct
