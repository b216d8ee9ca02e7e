#include "cpn/formats/agents/plantuml/text.hpp"

#include "cpn/formats/common/names.hpp"
#include "cpn/source/letter_case.hpp"

#include <algorithm>

namespace tinct {
namespace {

/// The length of the first of the signs with which the text begins, or 0.
std::size_t length_of_sign(std::string_view text, Signs signs) {
    for (const std::string_view sign : signs) {
        if (text.starts_with(sign)) {
            return sign.size();
        }
    }
    return 0;
}

} // namespace

void warn(Warnings& warnings, const Span& span, std::string message,
          std::vector<std::string> notes) {
    warnings.push_back({span, std::move(message), std::move(notes), Severity::Warning});
}

Span part_of_span(const Span& span, std::size_t begin, std::size_t end) {
    const std::size_t last = std::min<std::size_t>(end, span.end - span.begin);
    return {span.source, span.begin + static_cast<std::uint32_t>(std::min(begin, last)),
            span.begin + static_cast<std::uint32_t>(last)};
}

Span trimmed_span(const Span& span) {
    const std::string_view text = span.text();
    const std::size_t first = std::min(text.find_first_not_of(" \t"), text.size());
    return part_of_span(span, first, std::max(first, text.find_last_not_of(" \t") + 1));
}

Span bare_span(Span span) {
    while (true) {
        span = trimmed_span(span);
        const std::string_view text = span.text();
        if (text.starts_with("\\n")) {
            span = part_of_span(span, 2);
        } else if (text.ends_with("\\n")) {
            span = part_of_span(span, 0, text.size() - 2);
        } else {
            return span;
        }
    }
}

Span unquoted_span(const Span& span) {
    const std::string_view text = span.text();
    const bool is_quoted = text.starts_with('"') && closing_of(text, 0) == text.size() - 1;
    return is_quoted ? part_of_span(span, 1, text.size() - 1) : span;
}

Span span_of(const Fragment& text, const Span& origin) {
    return {(Fragment::anchor(origin) + text).to_source(origin.source->file), 0,
            static_cast<std::uint32_t>(text.text().size())};
}

bool is_name_character(char character) {
    const auto byte = static_cast<unsigned char>(character);
    return std::isalnum(byte) != 0 || byte == '_' || byte > 0x7F;
}

bool is_word(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, is_name_character);
}

std::string_view leading_word(std::string_view text) {
    return text.substr(0, std::ranges::find_if_not(text, is_name_character) - text.begin());
}

std::string leading_keyword(std::string_view text) {
    return in_lower_case(std::string(leading_word(text)));
}

Span after_leading_word(const Span& span) {
    return trimmed_span(part_of_span(span, leading_word(span.text()).size()));
}

std::vector<Span> words_of(const Span& span) {
    std::vector<Span> words;
    for (std::size_t index = 0; index < span.text().size(); ++index) {
        const std::size_t length = leading_word(span.text().substr(index)).size();
        if (length > 0) {
            words.push_back(part_of_span(span, index, index + length));
        }
        index += length;
    }
    return words;
}

bool is_one_of(std::string_view text, Signs choices) {
    return std::ranges::find(choices, text) != choices.end();
}

std::size_t closing_of(std::string_view text, std::size_t opening) {
    if (text[opening] == '"') {
        return text.find('"', opening + 1);
    }
    if (text[opening] != '(' && text[opening] != '[') {
        return not_found;
    }
    const char closing = text[opening] == '(' ? ')' : ']';
    int depth = 0;
    for (std::size_t index = opening; index < text.size(); ++index) {
        if (text[index] == text[opening]) {
            ++depth;
        } else if (text[index] == closing && --depth == 0) {
            return index;
        } else if (text[index] == '"' && closing_of(text, index) != not_found) {
            index = closing_of(text, index);
        }
    }
    return not_found;
}

std::size_t find_outside(std::string_view text, Signs signs) {
    for (std::size_t index = 0; index < text.size(); ++index) {
        if (length_of_sign(text.substr(index), signs) > 0) {
            return index;
        }
        if (const std::size_t closing = closing_of(text, index); closing != not_found) {
            index = closing;
        }
    }
    return not_found;
}

std::vector<Span> pieces_of(Span span, Signs separators) {
    std::vector<Span> pieces;
    while (!span.text().empty()) {
        const std::size_t end = std::min(find_outside(span.text(), separators), span.text().size());
        if (Span piece = bare_span(part_of_span(span, 0, end)); !piece.text().empty()) {
            pieces.push_back(std::move(piece));
        }
        span = part_of_span(span, end + length_of_sign(span.text().substr(end), separators));
    }
    return pieces;
}

Span rewritten(const Span& span,
               const std::function<std::optional<Replacement>(std::size_t)>& replacement_at) {
    Fragment text;
    std::size_t copied = 0;
    for (std::size_t index = 0; index < span.text().size();) {
        std::optional<Replacement> replacement = replacement_at(index);
        if (!replacement) {
            ++index;
            continue;
        }
        text += Fragment::copy_of(part_of_span(span, copied, index));
        copied = index + replacement->length;
        text += Fragment(std::move(replacement->text), part_of_span(span, index, copied));
        index = copied;
    }
    return copied == 0 ? span : span_of(text + Fragment::copy_of(part_of_span(span, copied)), span);
}

std::optional<Replacement> respelling_of(std::string_view text, const Spellings& spellings) {
    for (const auto& [written, meant] : spellings) {
        if (text.starts_with(written)) {
            return Replacement{written.size(), std::string(meant)};
        }
    }
    return std::nullopt;
}

} // namespace tinct
