#include "cpn/ml/syntax/parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace tinct {
namespace {

constexpr std::array<std::string_view, 14> declaration_words{
    "val",   "fun",    "type",   "datatype",  "exception", "local",   "open",
    "infix", "infixr", "nonfix", "structure", "signature", "functor", "abstype"};

} // namespace

bool Parser::at_declaration() const {
    return std::any_of(declaration_words.begin(), declaration_words.end(),
                       [&](std::string_view word) { return cursor_.at(word); });
}

std::vector<Declaration> Parser::declarations() {
    std::vector<Declaration> result;
    while (at_declaration() || cursor_.at(";")) {
        if (!cursor_.accept(";")) {
            result.push_back(declaration());
        }
    }
    return result;
}

Declaration Parser::declaration() {
    const Depth depth(*this);
    const Span start = cursor_.here();
    Declaration result{Declaration::Kind::Val, start};
    if (cursor_.accept("val")) {
        values(result);
    } else if (cursor_.accept("fun")) {
        result.kind = Declaration::Kind::Fun;
        type_parameters();
        do {
            result.functions.push_back(function());
        } while (cursor_.accept("and"));
    } else if (cursor_.at("type") || cursor_.at("datatype")) {
        result.kind = Declaration::Kind::Type;
        const bool is_datatype = cursor_.advance().text == "datatype";
        do {
            result.types.push_back(type_definition(is_datatype));
        } while (cursor_.accept("and"));
    } else if (cursor_.accept("exception")) {
        result.kind = Declaration::Kind::Exception;
        do {
            result.exceptions.push_back(constructor());
        } while (cursor_.accept("and"));
    } else if (cursor_.accept("local")) {
        local(result, start);
    } else if (cursor_.accept("structure")) {
        structure(result);
    } else if (cursor_.accept("open")) {
        result.kind = Declaration::Kind::Open;
        do {
            result.names.push_back(cursor_.expect_name("the name of a structure"));
        } while (cursor_.peek().is_alphanumeric_identifier() && !at_ending_word());
    } else if (cursor_.at("infix") || cursor_.at("infixr") || cursor_.at("nonfix")) {
        result.kind = Declaration::Kind::Fixity;
        fixity();
    } else if (at_declaration()) {
        throw InputError(start, fmt::format("'{}' is not supported", start.text()));
    } else {
        cursor_.fail("a declaration");
    }
    result.span = cursor_.since(start);
    return result;
}

// val pattern = expression {and ...} | val rec name = fn rules {and ...}
void Parser::values(Declaration& result) {
    const bool recursive = cursor_.accept("rec");
    result.kind = recursive ? Declaration::Kind::Fun : Declaration::Kind::Val;
    do {
        Clause binding;
        binding.patterns.push_back(pattern());
        cursor_.expect("=");
        binding.body = expression();
        const Expression& bound = binding.patterns[0];
        if (!recursive) {
            result.bindings.push_back(std::move(binding));
        } else if (bound.kind == Expression::Kind::Name &&
                   binding.body.kind == Expression::Kind::Function) {
            result.functions.push_back({{bound.name, bound.span}, std::move(binding.body.clauses)});
        } else {
            throw InputError(bound.span, "'val rec' needs the form 'val rec name = fn ...'");
        }
    } while (cursor_.accept("and"));
}

// function ::= function_clause {| function_clause}
FunctionDefinition Parser::function() {
    FunctionDefinition result;
    result.clauses.push_back(function_clause(result.name));
    while (cursor_.accept("|")) {
        Name name;
        Clause clause = function_clause(name);
        if (name.text != result.name.text) {
            throw InputError(name.span, fmt::format("expected another clause of '{}', found '{}'",
                                                    result.name.text, name.text));
        }
        if (clause.patterns.size() != result.clauses[0].patterns.size()) {
            throw InputError(name.span, fmt::format("the clauses of '{}' take different numbers "
                                                    "of arguments",
                                                    name.text));
        }
        result.clauses.push_back(std::move(clause));
    }
    return result;
}

// function_clause ::= (name atom {atom} | atom operator atom) [: type] = expression
Clause Parser::function_clause(Name& name) {
    Depth depth(*this);
    Clause clause;
    Expression head = atom(Mode::Pattern);
    if (!cursor_.at("=") && infix_operator(Mode::Expression) != nullptr) {
        Expression pair{Expression::Kind::Tuple, head.span};
        pair.operands.push_back(std::move(head));
        head = identifier();
        pair.operands.push_back(atom(Mode::Pattern));
        clause.patterns.push_back(std::move(pair));
    }
    if (head.kind != Expression::Kind::Name) {
        throw InputError(head.span, "expected the name of the function");
    }
    name = {head.name, head.span};
    while (clause.patterns.empty() || at_atom(Mode::Pattern)) {
        depth.deepen();
        clause.patterns.push_back(atom(Mode::Pattern));
    }
    Expression typed{Expression::Kind::Typed, {}};
    if (cursor_.accept(":")) {
        typed.type.push_back(type());
    }
    cursor_.expect("=");
    clause.body = expression();
    if (!typed.type.empty()) {
        typed.span = clause.body.span;
        typed.operands.push_back(std::move(clause.body));
        clause.body = std::move(typed);
    }
    return clause;
}

// ['a | ('a, 'b, ...)]
std::vector<std::string> Parser::type_parameters() {
    const auto at_variable = [&](std::size_t ahead) {
        return cursor_.peek(ahead).kind == Lexeme::Kind::TypeVariable;
    };
    std::vector<std::string> parameters;
    if (at_variable(0)) {
        parameters.emplace_back(cursor_.advance().text);
    } else if (at_variable(1) && cursor_.accept("(")) {
        do {
            parameters.emplace_back(cursor_.advance().text);
        } while (at_variable(1) && cursor_.accept(","));
        cursor_.expect(")");
    }
    return parameters;
}

// type_definition ::= type_parameters name = (type | constructor {| constructor})
TypeDefinition Parser::type_definition(bool is_datatype) {
    TypeDefinition result;
    result.parameters = type_parameters();
    result.name = cursor_.expect_name("the name of the type");
    cursor_.expect("=");
    if (!is_datatype) {
        result.abbreviated = type();
        return result;
    }
    do {
        result.constructors.push_back(constructor());
    } while (cursor_.accept("|"));
    return result;
}

// constructor ::= name [of type]
ConstructorDefinition Parser::constructor() {
    ConstructorDefinition result{cursor_.expect_name("the name of a constructor"), std::nullopt};
    if (cursor_.accept("of")) {
        result.argument = type();
    }
    return result;
}

// local declarations in declarations end
void Parser::local(Declaration& result, const Span& opening) {
    result.kind = Declaration::Kind::Local;
    std::vector<FixityChange> exported;
    {
        const FixityScope scope(*this);
        result.hidden = declarations();
        cursor_.expect_closing("in", opening);
        const auto hidden_changes = std::ssize(fixity_changes_);
        result.body = declarations();
        cursor_.expect_closing("end", opening);
        exported.assign(fixity_changes_.begin() + hidden_changes, fixity_changes_.end());
    }
    for (const FixityChange& change : exported) {
        set_fixity(change.name, change.after);
    }
}

// structure name = (struct declarations end | name)
void Parser::structure(Declaration& result) {
    result.kind = Declaration::Kind::Structure;
    result.names.push_back(cursor_.expect_name("the name of the structure"));
    if (cursor_.at(":") || cursor_.at(":>")) {
        throw InputError(cursor_.here(), "signatures are not supported");
    }
    cursor_.expect("=");
    const Span opening = cursor_.here();
    if (cursor_.accept("struct")) {
        const FixityScope scope(*this);
        result.body = declarations();
        cursor_.expect_closing("end", opening);
        return;
    }
    Declaration& alias = result.body.emplace_back(Declaration{Declaration::Kind::Open, opening});
    alias.names.push_back(cursor_.expect_name("'struct'"));
    if (cursor_.at("(")) {
        throw InputError(opening, "functors are not supported");
    }
}

std::vector<Declaration> parse_declarations(const SourcePointer& source, Fixities& fixities) {
    Cursor cursor(source);
    Parser parser(cursor, fixities);
    std::vector<Declaration> declarations;
    while (!cursor.at_end()) {
        if (!cursor.accept(";")) {
            declarations.push_back(parser.declaration());
        }
    }
    return declarations;
}

} // namespace tinct
