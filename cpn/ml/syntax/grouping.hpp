#pragma once

// Groups a chain of infix operators, such as `a + b * c`, by the precedences of either dialect.

#include "cpn/ml/syntax/tree.hpp"
#include "cpn/source/text_edits.hpp"

namespace tinct {

/// Limits nesting, for the sake of every pass that recurses over the tree.
constexpr unsigned max_syntax_depth = 600;
[[noreturn]] void refuse_depth(const Span& span);

struct InfixOperator {
    Name symbol;
    Fixity fixity;
};

/// Operands with an operator between each two.
struct OperatorChain {
    std::vector<Expression> operands;
    std::vector<InfixOperator> operators;
};

struct GroupedChain {
    Expression tree;
    /// The levels of operators above the operands.
    unsigned height = 0;
};

GroupedChain group(OperatorChain chain, Dialect dialect);

/// A sum as applications of its operator, for when the net has given that another meaning.
Expression as_applications(Expression sum);

/// How the two dialects read a phrase, which is a declaration or an expression outside any.
struct DialectDifference {
    bool groups_differently = false;
    /// A chain in Tinct's dialect such as `a ^^ b -- c`, whose two groupings have the same type.
    std::optional<Span> mixes_lists_and_multisets;
};

DialectDifference dialect_difference(const Expression& phrase);
DialectDifference dialect_difference(const Declaration& phrase);

/// Groups every chain in the phrase by the other dialect. It fails, and leaves the phrase unusable,
/// if that would nest it too deeply.
bool try_to_regroup(Expression& phrase);
bool try_to_regroup(Declaration& phrase);

/// Adds the edits with which both dialects read a checked phrase as it is grouped now.
void disambiguate(const Expression& phrase, TextEdits& edits);
void disambiguate(const Declaration& phrase, TextEdits& edits);

/// Whether it applies an infix operator, and stands in no parentheses of its own.
bool is_bare_infix(const Expression& expression);

} // namespace tinct
