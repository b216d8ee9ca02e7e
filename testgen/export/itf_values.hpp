#pragma once

// CPN ML values and their types in the Informal Trace Format. ITF has no unit, no reals and no
// enumerations, so those are strings.

#include "cpn/ml/runtime/colour_set.hpp"

namespace tinct {

/// A JSON string that can be the name of a state's variable.
std::string itf_name(std::string_view name);

/// Readers take any record with a field `tag` for a variant, so that name becomes `tag_`.
std::string itf_field(const std::string& name);

/// As JSON. A token with a time stamp is a pair of its colour and the stamp.
std::string itf_value(Value value, const ColourSet& colour_set);

/// In Apalache's notation.
std::string itf_type(const ColourSet& colour_set);

} // namespace tinct
