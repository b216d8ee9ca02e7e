#pragma once

#include "cpn/ml/syntax/tree.hpp"

namespace tinct {

/// An expression with the operators of C or of CPN ML. It is absent if the text is prose.
std::optional<Expression> read_uml_expression(const Span& text);

/// An operator and what it is applied to. Anything else has no operator.
struct UmlOperation {
    std::string symbol = {};
    std::vector<const Expression*> operands = {};
};

/// `andalso` and `orelse` count as operators.
UmlOperation operation_in(const Expression& expression);

} // namespace tinct
