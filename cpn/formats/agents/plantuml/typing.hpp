#pragma once

// Decides whether an expression of a diagram can be computed, and makes C's conversions explicit.

#include "cpn/ml/syntax/tree.hpp"

#include <functional>

namespace tinct {

enum class UmlType {
    Int,
    Bool,
    /// A real number or a string, which can only be compared with what the net declares.
    OtherLiteral,
    /// It comes from the net, whose type checker will judge it.
    Declared,
};

/// The type of each name that has a value.
using UmlScope = std::function<std::optional<UmlType>(const std::string&)>;

/// It is absent if a name has no value, or the types do not fit.
std::optional<UmlType> uml_type_of(const Expression& expression, const UmlScope& scope);

/// The expression as an `Int` or a `Bool` of CPN ML, if it can be one. As in C, an integer in the
/// place of a truth value is true unless it is 0.
std::optional<Expression> converted_to(UmlType type, const Expression& expression,
                                       const UmlScope& scope);

} // namespace tinct
