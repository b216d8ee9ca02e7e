#pragma once

#include "cpn/ml/syntax/lexer.hpp"
#include "cpn/source/diagnostic.hpp"

namespace tinct {

/// A position in the lexemes of one source, with the small steps that every parser takes.
class Cursor {
public:
    explicit Cursor(SourcePointer source);

    const Lexeme& peek(std::size_t ahead = 0) const;
    bool at_end() const { return peek().kind == Lexeme::Kind::End; }
    /// Whether the next lexeme is this word or sign, reserved or not.
    bool at(std::string_view text, std::size_t ahead = 0) const;
    /// Whether the next lexeme stands in the first column.
    bool at_line_start(std::size_t ahead = 0) const;

    Lexeme advance();
    bool accept(std::string_view text);
    void expect(std::string_view text);
    /// As `expect`, but an error also says where the construct began.
    void expect_closing(std::string_view text, const Span& opening);
    /// An alphanumeric identifier. `what` describes it in an error.
    Name expect_name(std::string_view what);

    /// A place may have a name such as `_p`. That is several lexemes, because in a pattern it is a
    /// wildcard and a variable.
    bool at_underscored_name() const { return at("_") && continues_word(1); }
    Name underscored_name();

    /// The span of the next lexeme.
    Span here() const;
    /// From `start` to the end of the last lexeme that was consumed.
    Span since(const Span& start) const;

    /// Reports that `expected` should have come next.
    [[noreturn]] void fail(std::string_view expected) const;

private:
    bool continues_word(std::size_t ahead) const;
    Span span_of(const Lexeme& lexeme) const;

    SourcePointer source_;
    std::vector<Lexeme> lexemes_;
    std::size_t position_ = 0;
};

} // namespace tinct
