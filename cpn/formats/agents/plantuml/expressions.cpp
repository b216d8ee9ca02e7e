#include "cpn/formats/agents/plantuml/expressions.hpp"

#include "cpn/formats/agents/plantuml/text.hpp"
#include "cpn/ml/syntax/parser.hpp"

#include <algorithm>

namespace tinct {
namespace {

/// The first word or sign of the text, as CPN ML spells it, and its length in the text.
std::pair<std::string, std::size_t> first_lexeme(std::string_view text, bool follows_operand) {
    static const std::map<std::string_view, std::string> spellings{
        {"&&", "andalso"}, {"and", "andalso"}, {"AND", "andalso"}, {"||", "orelse"},
        {"or", "orelse"},  {"OR", "orelse"},   {"==", "="},        {"!=", "<>"},
        {"<>", "<>"},      {"<=", "<="},       {">=", ">="},       {"!", "not"},
        {"NOT", "not"},    {"%", "mod"},       {"/", "div"},       {"True", "true"},
        {"TRUE", "true"},  {"False", "false"}, {"FALSE", "false"}, {"\\n", " "}};
    std::size_t length = leading_word(text).size();
    if (length == 0) {
        length = spellings.contains(text.substr(0, 2)) ? std::min<std::size_t>(2, text.size()) : 1;
    }
    const std::string_view lexeme = text.substr(0, length);
    if (lexeme == "-" && !follows_operand) {
        return {"~", length};
    }
    return {spellings.contains(lexeme) ? spellings.at(lexeme) : std::string(lexeme), length};
}

Fragment in_ml(const Span& span) {
    Fragment text;
    bool follows_operand = false;
    for (std::size_t index = 0; index < span.text().size();) {
        const auto [lexeme, length] = first_lexeme(span.text().substr(index), follows_operand);
        const Span written = part_of_span(span, index, index + length);
        const bool is_changed = lexeme != written.text();
        text += Fragment(is_changed ? " " + lexeme + " " : lexeme, written);
        if (lexeme != " ") {
            const bool is_operator = is_one_of(lexeme, {"andalso", "orelse", "not", "mod", "div"});
            follows_operand = (is_name_character(lexeme[0]) && !is_operator) || lexeme == ")";
        }
        index += length;
    }
    return text;
}

} // namespace

std::optional<Expression> read_uml_expression(const Span& text) {
    // In "--n > 0" the two signs are not a double negation, as they would become.
    if (text.text().empty() || text.text().find("--") != not_found) {
        return std::nullopt;
    }
    try {
        return parse_expression(span_of(in_ml(text), text).source);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

UmlOperation operation_in(const Expression& expression) {
    using Kind = Expression::Kind;
    const auto all_operands_of = [](const Expression& whole) {
        std::vector<const Expression*> operands;
        for (const Expression& operand : whole.operands) {
            operands.push_back(&operand);
        }
        return operands;
    };
    if (expression.kind == Kind::AndAlso || expression.kind == Kind::OrElse) {
        return {expression.kind == Kind::AndAlso ? "andalso" : "orelse",
                all_operands_of(expression)};
    }
    if (expression.kind != Kind::Apply || expression.operands[0].kind != Kind::Name) {
        return {};
    }
    const std::string& symbol = expression.operands[0].name;
    const Expression& argument = expression.operands[1];
    if (is_one_of(symbol, {"not", "~"})) {
        return {symbol, {&argument}};
    }
    const bool is_infix =
        is_one_of(symbol, {"+", "-", "*", "div", "mod", "=", "<>", "<", "<=", ">", ">="});
    if (is_infix && argument.kind == Kind::Tuple && argument.operands.size() == 2) {
        return {symbol, all_operands_of(argument)};
    }
    return {};
}

} // namespace tinct
