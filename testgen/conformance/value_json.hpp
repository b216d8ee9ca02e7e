#pragma once

// Values of a net as an adapter sees them. docs/reference/adapters.md has the table.

#include "cpn/net/prepared_net.hpp"

namespace tinct {

/// The one key of the object that a stand-in is written as, until it is replaced by the system's
/// value. No record has such a field.
constexpr std::string_view stand_in_key = "$picked";

/// For the label of a record's field, which may be a number.
std::string json_key_of(Value label);

/// Compact JSON.
std::string json_of(Value value);

/// An object with the value of each parameter.
std::string parameters_json(const PreparedNet& net);

/// An object with the value of each variable, or null if there is none.
std::string binding_json(const PreparedNet& net, const Event& event);

/// An array of the elements, sorted as text, which is how unordered lists are compared.
std::string unordered_json(std::vector<std::string> elements);

} // namespace tinct
