#pragma once

#include "cpn/ml/values/value.hpp"

namespace tinct {

/// A field's label as records hold it: a number or a permanent string.
Value label_value(const std::string& label);

/// The positions of the labels in the order in which a record holds its fields.
std::vector<std::size_t> field_order(const std::vector<std::string>& labels);

/// The first item of a record with these labels. Undefined when they make a tuple.
Value record_shape(std::vector<std::string> labels);

} // namespace tinct
