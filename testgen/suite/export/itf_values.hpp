#pragma once

// CPN ML values and their types in the Informal Trace Format. ITF has no unit, no reals and no
// enumerations, so those are strings.

#include "cpn/ml/runtime/colour_set.hpp"

#include "cpn/text/json_writer.hpp"
#include <map>

namespace tinct {

void write_itf_integer(JsonWriter& json, std::int64_t integer);

class ItfValues {
public:
    /// A token with a time stamp is a pair of its colour and the stamp.
    void write(JsonWriter& json, Value token, const ColourSet& colour_set);

    /// In Apalache's notation.
    std::string type(const ColourSet& colour_set);

private:
    void write_product(JsonWriter& json, Value product, const ColourSet& colour_set);
    void write_union(JsonWriter& json, Value alternative, const ColourSet& colour_set);
    void write_list(JsonWriter& json, Value list, const ColourSet& element_set);
    std::string product_type(const ColourSet& colour_set);
    std::string union_type(const ColourSet& colour_set);

    /// The fields of a record or the tags of a union, by part.
    const std::vector<std::string>& names_of_parts(const ColourSet& colour_set);

    std::map<const ColourSet*, std::vector<std::string>> names_;
};

} // namespace tinct
