#pragma once

// Cutting and rewriting the text of a diagram, so that each piece remembers where it was written.

#include "cpn/agents/fragment.hpp"
#include "cpn/source/diagnostic.hpp"

#include <functional>

namespace tinct {

constexpr std::size_t not_found = std::string_view::npos;

using Signs = std::initializer_list<std::string_view>;
using Warnings = std::vector<Diagnostic>;

void warn(Warnings& warnings, const Span& span, std::string message,
          std::vector<std::string> notes = {});

Span part_of_span(const Span& span, std::size_t begin, std::size_t end = not_found);
/// Without the blanks at its ends.
Span trimmed_span(const Span& span);
/// Without the blanks and the line breaks, which are written `\n`, at its ends.
Span bare_span(Span span);
Span unquoted_span(const Span& span);
/// All of a generated text. What has no origin of its own comes from `origin`.
Span span_of(const Fragment& text, const Span& origin);

bool is_name_character(char character);
bool is_word(std::string_view text);
/// The letters, digits and underscores with which the text begins.
std::string_view leading_word(std::string_view text);
/// The same in lower case, since PlantUML's keywords may be written in either.
std::string leading_keyword(std::string_view text);
Span after_leading_word(const Span& span);
std::vector<Span> words_of(const Span& span);
bool is_one_of(std::string_view text, Signs choices);

/// Where the bracket or quote at `opening` is closed, if it is.
std::size_t closing_of(std::string_view text, std::size_t opening);
/// The first of the signs that stands outside brackets and quotes.
std::size_t find_outside(std::string_view text, Signs signs);
/// What stands between the separators that are outside brackets and quotes. None is empty.
std::vector<Span> pieces_of(Span span, Signs separators);

struct Replacement {
    /// Of the text that it replaces. It is at least 1.
    std::size_t length;
    std::string text;
};

/// Asks at each position that no replacement has covered.
Span rewritten(const Span& span,
               const std::function<std::optional<Replacement>(std::size_t)>& replacement_at);

using Spellings = std::vector<std::pair<std::string_view, std::string_view>>;

/// The replacement for the first spelling with which the text begins.
std::optional<Replacement> respelling_of(std::string_view text, const Spellings& spellings);

} // namespace tinct
