#include "cpn/ml/syntax/cursor.hpp"

#include "cpn/source/checkpoint.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {

Cursor::Cursor(SourcePointer source)
    : source_(std::move(source)), lexemes_(split_into_lexemes(source_->text)) {}

const Lexeme& Cursor::peek(std::size_t ahead) const {
    return lexemes_[std::min(position_ + ahead, lexemes_.size() - 1)];
}

bool Cursor::at(std::string_view text, std::size_t ahead) const {
    return peek(ahead).text == text && peek(ahead).kind != Lexeme::Kind::Invalid;
}

bool Cursor::at_line_start(std::size_t ahead) const {
    return peek(ahead).begin == 0 || source_->text[peek(ahead).begin - 1] == '\n';
}

Lexeme Cursor::advance() {
    const Lexeme lexeme = peek();
    position_ += at_end() ? 0 : 1;
    return lexeme;
}

bool Cursor::accept(std::string_view text) {
    const bool found = at(text);
    position_ += found ? 1 : 0;
    return found;
}

void Cursor::expect(std::string_view text) {
    if (!accept(text)) {
        fail(fmt::format("'{}'", text));
    }
}

void Cursor::expect_closing(std::string_view text, const Span& opening) {
    if (!accept(text)) {
        fail(fmt::format("'{}' (for the '{}' on line {})", text, opening.text(),
                         opening.position().line));
    }
}

Name Cursor::expect_name(std::string_view what) {
    if (!peek().is_alphanumeric_identifier()) {
        fail(what);
    }
    Span span = here();
    return {std::string(advance().text), std::move(span)};
}

Name Cursor::underscored_name() {
    const Span start = here();
    do {
        advance();
    } while (continues_word(0));
    const Span span = since(start);
    return {std::string(span.text()), span};
}

bool Cursor::continues_word(std::size_t ahead) const {
    const Lexeme& next = peek(ahead);
    return !next.text.empty() && is_word_character(next.text[0]) &&
           is_word_character(source_->text[next.begin - 1]);
}

Span Cursor::span_of(const Lexeme& lexeme) const {
    return {source_, lexeme.begin, lexeme.begin + static_cast<std::uint32_t>(lexeme.text.size())};
}

Span Cursor::here() const {
    checkpoint();
    return span_of(peek());
}

Span Cursor::since(const Span& start) const {
    return position_ == 0 ? start : start.through(span_of(lexemes_[position_ - 1]));
}

void Cursor::fail(std::string_view expected) const {
    if (peek().kind == Lexeme::Kind::Invalid) {
        throw InputError(here(), std::string(peek().value.as_string()));
    }
    Span place = here();
    // What is missing at the end of a line is shown there, not at the start of the next.
    if (position_ > 0 && (at_end() || (at_line_start() && expected == "';'"))) {
        place = span_of(lexemes_[position_ - 1]);
        place.begin = place.end;
    }
    constexpr std::size_t longest_quote = 40;
    const std::string found =
        at_end() ? "the end of the text" : fmt::format("'{:.{}}'", peek().text, longest_quote);
    throw InputError(place, fmt::format("expected {}, found {}", expected, found));
}

} // namespace tinct
