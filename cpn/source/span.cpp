#include "cpn/source/span.hpp"

#include <algorithm>
#include <cctype>
#include <optional>

namespace tinct {

SourcePointer make_source(std::string file, std::string text, std::string element) {
    return std::make_shared<const Source>(
        Source{std::move(file), std::move(text), std::move(element)});
}

std::string_view Span::text() const {
    return source ? std::string_view(source->text).substr(begin, end - begin) : std::string_view();
}

Position Span::position() const {
    if (!source) {
        return {};
    }
    const std::string_view before = std::string_view(source->text).substr(0, begin);
    const std::size_t line_start = before.rfind('\n') + 1;
    const auto breaks = static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n'));
    return {breaks + 1, character_count(before.substr(line_start)) + 1};
}

Span Span::through(const Span& other) const {
    return {source, begin, other.source == source ? std::max(end, other.end) : end};
}

Span as_written(const Span& span) {
    if (!span.source || span.source->origins.empty()) {
        return span;
    }
    Span around = span.source->origins.front().written;
    std::optional<Span> exact;
    for (const auto& [begin, end, written] : span.source->origins) {
        if (begin > span.begin && begin >= span.end) {
            break;
        }
        if (begin == end) {
            around = begin <= span.begin ? written : around;
        } else if (end > span.begin) {
            Span part = written;
            if (end - begin == written.end - written.begin) { // It was copied.
                part.begin += std::max(span.begin, begin) - begin;
                part.end -= end - std::min(span.end, end);
            }
            const bool continues =
                exact && exact->source == part.source && exact->end == part.begin;
            exact = continues ? exact->through(part) : exact.value_or(part);
        }
    }
    return as_written(exact.value_or(around));
}

Span whole(std::string file, std::string element) {
    return {make_source(std::move(file), {}, std::move(element)), 0, 0};
}

std::size_t character_count(std::string_view text) {
    const auto starts_character = [](char byte) {
        return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
    };
    return static_cast<std::size_t>(std::count_if(text.begin(), text.end(), starts_character));
}

std::string on_one_line(std::string_view text) {
    std::string line;
    bool has_gap = false;
    for (const char character : text) {
        const bool is_blank = std::isspace(static_cast<unsigned char>(character)) != 0;
        if (!is_blank) {
            line += has_gap && !line.empty() ? " " : "";
            line += character;
        }
        has_gap = is_blank;
    }
    return line;
}

} // namespace tinct
