#include "cpn/ml/syntax/parser.hpp"

namespace tinct {

// type ::= tuple_type [-> type]
TypeSyntax Parser::type() {
    const Depth depth(*this);
    TypeSyntax left = tuple_type();
    if (!cursor_.accept("->")) {
        return left;
    }
    TypeSyntax result{TypeSyntax::Kind::Function, left.span};
    result.arguments.push_back(std::move(left));
    result.arguments.push_back(type());
    result.span = cursor_.since(result.span);
    return result;
}

// tuple_type ::= applied_type {* applied_type}
TypeSyntax Parser::tuple_type() {
    TypeSyntax result{TypeSyntax::Kind::Tuple, cursor_.here()};
    do {
        result.arguments.push_back(applied_type());
    } while (cursor_.accept("*"));
    result.span = cursor_.since(result.span);
    return result.arguments.size() == 1 ? std::move(result.arguments[0]) : std::move(result);
}

// applied_type ::= ('a | name | record_type | (type, ...)) {name}
TypeSyntax Parser::applied_type() {
    Depth depth(*this);
    const Span start = cursor_.here();
    std::vector<TypeSyntax> arguments;
    if (cursor_.peek().kind == Lexeme::Kind::TypeVariable) {
        arguments.push_back(
            {TypeSyntax::Kind::Variable, start, std::string(cursor_.advance().text)});
    } else if (cursor_.at("{")) {
        arguments.push_back(record_type());
    } else if (cursor_.accept("(")) {
        do {
            arguments.push_back(type());
        } while (cursor_.accept(","));
        cursor_.expect_closing(")", start);
    }
    while (arguments.size() != 1 ||
           (cursor_.peek().is_alphanumeric_identifier() && !at_ending_word())) {
        depth.deepen();
        Name name = cursor_.expect_name("a type");
        TypeSyntax applied{TypeSyntax::Kind::Named, name.span, std::move(name.text),
                           std::move(arguments)};
        arguments.clear();
        arguments.push_back(std::move(applied));
    }
    return std::move(arguments[0]);
}

// record_type ::= {label : type, ...}
TypeSyntax Parser::record_type() {
    TypeSyntax result{TypeSyntax::Kind::Record, cursor_.here()};
    cursor_.advance();
    do {
        result.labels.push_back(label());
        cursor_.expect(":");
        result.arguments.push_back(type());
    } while (cursor_.accept(","));
    cursor_.expect_closing("}", result.span);
    result.span = cursor_.since(result.span);
    return result;
}

} // namespace tinct
