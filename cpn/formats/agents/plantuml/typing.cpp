#include "cpn/formats/agents/plantuml/typing.hpp"

#include "cpn/agents/chart.hpp"
#include "cpn/formats/agents/plantuml/expressions.hpp"
#include "cpn/formats/agents/plantuml/text.hpp"
#include "cpn/ml/syntax/parser.hpp"

#include <algorithm>

namespace tinct {
namespace {

class UmlTypeChecker {
public:
    explicit UmlTypeChecker(const UmlScope& scope) : scope_(scope) {}

    std::optional<UmlType> type_of(const Expression& expression) {
        if (expression.kind == Expression::Kind::Constant) {
            return expression.constant.is_int() ? UmlType::Int : UmlType::OtherLiteral;
        }
        if (expression.kind == Expression::Kind::Name) {
            return scope_(expression.name);
        }
        if (expression.kind == Expression::Kind::If) {
            return is_condition(expression.operands[0])
                       ? common_type(expression.operands[1], expression.operands[2])
                       : std::nullopt;
        }
        const auto [symbol, operands] = operation_in(expression);
        if (symbol.empty()) {
            return type_from_net(expression);
        }
        if (is_one_of(symbol, {"not", "andalso", "orelse"})) {
            const bool fits = std::ranges::all_of(
                operands, [&](const Expression* operand) { return is_condition(*operand); });
            return fits ? std::optional(UmlType::Bool) : std::nullopt;
        }
        const std::optional<UmlType> type =
            operands.size() == 1 ? type_of(*operands[0]) : common_type(*operands[0], *operands[1]);
        if (!type || (type == UmlType::Bool && !is_one_of(symbol, {"=", "<>"}))) {
            return std::nullopt;
        }
        return is_one_of(symbol, {"=", "<>", "<", "<=", ">", ">="}) ? UmlType::Bool : type;
    }

    bool is_condition(const Expression& expression) {
        const std::optional<UmlType> type = type_of(expression);
        if (type == UmlType::Int) {
            compare_with_zero(expression);
        }
        return type && type != UmlType::OtherLiteral;
    }

    /// With the comparisons that the checks so far have found to be missing.
    Expression completed(const Expression& expression) const {
        if (insertions_.empty()) {
            return expression;
        }
        Fragment text;
        Span rest = expression.span;
        for (const auto& [offset, insertion] : insertions_) {
            text += Fragment::copy_of(Span{rest.source, rest.begin, offset}) + insertion;
            rest.begin = offset;
        }
        return parse_expression(span_of(text + Fragment::copy_of(rest), expression.span).source);
    }

private:
    void compare_with_zero(const Expression& integer) {
        insertions_[integer.span.begin] += " ((";
        insertions_[integer.span.end] += ") <> 0) ";
    }

    std::optional<UmlType> common_type(const Expression& left, const Expression& right) {
        const std::optional<UmlType> first = type_of(left);
        const std::optional<UmlType> second = type_of(right);
        if (!first || !second) {
            return std::nullopt;
        }
        if (first == UmlType::Declared || second == UmlType::Declared) {
            return UmlType::Declared;
        }
        const bool is_bit = right.kind == Expression::Kind::Constant && second == UmlType::Int &&
                            (right.constant.as_int() == 0 || right.constant.as_int() == 1);
        if (first == UmlType::Bool && is_bit) {
            compare_with_zero(right);
            return first;
        }
        return first == second && first != UmlType::OtherLiteral ? first : std::nullopt;
    }

    /// Such as the call of a function that the net declares.
    std::optional<UmlType> type_from_net(const Expression& expression) const {
        bool uses_net = false;
        for (const std::string& name : names_in(expression)) {
            const bool is_operator = is_one_of(
                name, {"not", "div", "mod", "+", "-", "*", "~", "=", "<>", "<", "<=", ">", ">="});
            if (!is_operator && !scope_(name)) {
                return std::nullopt;
            }
            uses_net = uses_net || scope_(name) == UmlType::Declared;
        }
        return uses_net ? std::optional(UmlType::Declared) : std::nullopt;
    }

    const UmlScope& scope_;
    /// By their offsets in the source.
    std::map<std::uint32_t, std::string> insertions_;
};

} // namespace

std::optional<UmlType> uml_type_of(const Expression& expression, const UmlScope& scope) {
    return UmlTypeChecker(scope).type_of(expression);
}

std::optional<Expression> converted_to(UmlType type, const Expression& expression,
                                       const UmlScope& scope) {
    UmlTypeChecker checker(scope);
    bool fits = false;
    if (type == UmlType::Bool) {
        fits = checker.is_condition(expression);
    } else {
        const std::optional<UmlType> found = checker.type_of(expression);
        fits = found == UmlType::Int || found == UmlType::Declared;
    }
    return fits ? std::optional(checker.completed(expression)) : std::nullopt;
}

} // namespace tinct
