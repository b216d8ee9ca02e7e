#pragma once

#include "cpn/ml/runtime/colour_set.hpp"

namespace tinct {

/// A colour as `mkstr` writes it in CPN Tools. Unlike `to_string`, this follows the declaration of
/// the colour set, and need not be CPN ML.
std::string colour_text(const ColourSet& set, Value colour);

} // namespace tinct
