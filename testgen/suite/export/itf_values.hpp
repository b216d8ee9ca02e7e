#pragma once

// CPN ML values and their types in the Informal Trace Format. ITF has no unit, no reals and no
// enumerations, so those are strings.

#include "cpn/ml/runtime/colour_set.hpp"

#include <map>

namespace tinct {

class ItfValues {
public:
    /// As JSON. A token with a time stamp is a pair of its colour and the stamp.
    std::string value(Value token, const ColourSet& colour_set);

    /// In Apalache's notation.
    std::string type(const ColourSet& colour_set);

private:
    std::string product_value(Value product, const ColourSet& colour_set);
    std::string union_value(Value alternative, const ColourSet& colour_set);
    std::string list_value(Value list, const ColourSet& element_set);
    std::string product_type(const ColourSet& colour_set);
    std::string union_type(const ColourSet& colour_set);

    /// The fields of a record or the tags of a union, by part.
    const std::vector<std::string>& names_of_parts(const ColourSet& colour_set);

    std::map<const ColourSet*, std::vector<std::string>> names_;
};

} // namespace tinct
