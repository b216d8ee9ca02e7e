#pragma once

#include "cpn/ml/syntax/cursor.hpp"
#include "cpn/ml/syntax/tree.hpp"

#include <map>

namespace tinct {

struct Fixity {
    int precedence = 0;
    bool right_associative = false;
};

/// The infix operators in force. `infix` declarations change it, so a net's sources share one.
using Fixities = std::map<std::string, Fixity, std::less<>>;

Fixities standard_fixities();

/// Recursive descent over CPN ML. Each rule throws at its first error; callers recover.
class Parser {
public:
    Parser(Cursor& cursor, Fixities& fixities) : cursor_(cursor), fixities_(fixities) {}

    Expression expression();
    /// An expression that also ends before any of these words, unless they stand in brackets.
    Expression expression_until(std::span<const std::string_view> words);
    /// The same, but it also ends before `andalso` and `orelse`.
    Expression operand_until(std::span<const std::string_view> words);
    /// `[a, b, c]` alone, which nothing after it continues.
    Expression bracketed_list() { return atom(Mode::Expression); }
    TypeSyntax type();

    bool at_declaration() const;
    Declaration declaration();
    ColourSetDeclaration colour_set();
    VariableDeclaration variables();
    /// `()`, `name` or `(name, name, ...)`
    std::vector<Name> names();

    /// These words end any expression when they stand in the first column, outside brackets. A
    /// missing semicolon is then reported as such.
    void set_statement_words(std::span<const std::string_view> words) { statement_words_ = words; }

private:
    enum class Mode { Expression, Pattern };

    /// Limits nesting, for the sake of every pass that recurses over the tree.
    class Depth {
    public:
        explicit Depth(Parser& parser);
        Depth(const Depth&) = delete;
        Depth& operator=(const Depth&) = delete;
        ~Depth() { parser_.depth_ = outer_depth_; }
        void deepen();

    private:
        Parser& parser_;
        unsigned outer_depth_;
    };

    /// Suspends the words that end an expression.
    class Brackets {
    public:
        explicit Brackets(Parser& parser) : parser_(parser) { ++parser_.open_brackets_; }
        Brackets(const Brackets&) = delete;
        Brackets& operator=(const Brackets&) = delete;
        ~Brackets() { --parser_.open_brackets_; }

    private:
        Parser& parser_;
    };

    // parse_expression.cpp
    Expression until(std::span<const std::string_view> words, Expression (Parser::*rule)());
    Expression disjunction();
    Expression conjunction();
    Expression operand();
    Expression conditional();
    Expression annotated(Expression inner);
    Expression pattern();
    Expression phrase(Mode mode);
    Expression infix(Mode mode, int least_precedence);
    Expression application(Mode mode);
    Expression atom(Mode mode);
    Expression identifier();
    Expression parenthesised(Mode mode);
    Expression list(Mode mode);
    Expression record(Mode mode);
    Expression let();
    Expression sequence(Expression first);
    std::vector<Clause> rules();
    std::string label();
    const Fixity* infix_operator(Mode mode) const;
    bool at_atom(Mode mode) const;
    bool at_ending_word() const;

    // parse_type.cpp
    TypeSyntax tuple_type();
    TypeSyntax applied_type();
    TypeSyntax record_type();

    // parse_declaration.cpp
    std::vector<Declaration> declarations();
    void values(Declaration& result);
    FunctionDefinition function();
    Clause function_clause(Name& name);
    TypeDefinition type_definition(bool is_datatype);
    ConstructorDefinition constructor();
    std::vector<std::string> type_parameters();
    void fixity();
    void local(Declaration& result, const Span& opening);
    void structure(Declaration& result);

    // parse_colour_set.cpp
    void colour_set_body(ColourSetDeclaration& result);
    bool simple_colour_set(ColourSetDeclaration& result);
    void range(ColourSetDeclaration& result);

    Cursor& cursor_;
    Fixities& fixities_;
    std::span<const std::string_view> ending_words_;
    std::span<const std::string_view> statement_words_;
    unsigned open_brackets_ = 0;
    unsigned depth_ = 0;
};

/// A whole source as one expression.
Expression parse_expression(const SourcePointer& source, Fixities fixities = standard_fixities());

/// The rest of a source as one expression. With the separator "," it may be a list, and with
/// ";" a sequence, that lacks its brackets.
Expression parse_to_end(Cursor& cursor, Fixities& fixities, std::string_view separator = {});

/// A whole source as declarations, with or without semicolons between them.
std::vector<Declaration> parse_declarations(const SourcePointer& source, Fixities& fixities);

} // namespace tinct
