#include "cpn/formats/agents/plantuml/decoration.hpp"

#include "cpn/formats/agents/plantuml/text.hpp"
#include "cpn/formats/common/names.hpp"
#include "cpn/source/letter_case.hpp"

#include <algorithm>

namespace tinct {
namespace {

/// In lower case and without blanks, so that "End note" is "endnote".
std::string squeezed(const Span& line) {
    std::string text = in_lower_case(std::string(line.text()));
    std::erase_if(text, [](char byte) { return byte == ' ' || byte == '\t'; });
    return text;
}

std::size_t length_until(std::span<const Span> lines, const std::string& expected,
                         const std::function<bool(const Span&)>& is_last) {
    const auto last = std::ranges::find_if(lines, is_last);
    if (last == lines.end()) {
        throw InputError(lines[0], "this is never closed by '" + expected + "'");
    }
    return static_cast<std::size_t>(last - lines.begin()) + 1;
}

std::size_t length_until_end_of(std::span<const Span> lines, const std::string& keyword) {
    return length_until(lines, "end " + keyword,
                        [&](const Span& line) { return squeezed(line) == "end" + keyword; });
}

std::size_t length_until_tag(std::span<const Span> lines, const std::string& tag) {
    return length_until(lines, tag,
                        [&](const Span& line) { return squeezed(line).ends_with(tag); });
}

/// One line, unless braces open in it or by themselves in the next.
std::size_t length_with_braces(std::span<const Span> lines) {
    const std::size_t before = lines.size() > 1 && lines[1].text() == "{" ? 1 : 0;
    int depth = 0;
    const auto closes = [&](const Span& line) {
        bool is_quoted = false;
        for (const char byte : line.text()) {
            is_quoted = is_quoted != (byte == '"');
            depth += !is_quoted && byte == '{' ? 1 : 0;
            depth -= !is_quoted && byte == '}' ? 1 : 0;
        }
        return depth <= 0;
    };
    return before + length_until(lines.subspan(before), "}", closes);
}

bool note_has_its_text(std::string_view rest) {
    const std::size_t sign = find_outside(rest, {":", "#"});
    if (rest.starts_with('"') || sign == not_found || rest[sign] == ':') {
        return rest.starts_with('"') || sign != not_found;
    }
    // A colour such as #pink;line:red has a colon too, but no blank.
    const std::size_t after_colour = rest.find(' ', sign);
    const std::string_view colour = rest.substr(sign, after_colour - sign);
    const bool is_compound = colour.find(';') != not_found ||
                             is_one_of(leading_word(colour.substr(1)), {"back", "line", "text"});
    return rest.find(':', is_compound ? after_colour : sign) != not_found || colour.ends_with(':');
}

std::size_t length_of_note(std::span<const Span> lines) {
    const Span rest = after_leading_word(lines[0]);
    if (note_has_its_text(rest.text())) {
        return 1;
    }
    if (rest.text().ends_with('{')) {
        return length_until(lines, "}", [](const Span& line) { return line.text() == "}"; });
    }
    return length_until_end_of(lines, "note");
}

Span without_alignment(Span text) {
    while (is_one_of(leading_keyword(text.text()), {"left", "right", "center", "top", "bottom"})) {
        text = after_leading_word(text);
    }
    return text;
}

} // namespace

std::size_t length_of_decoration(std::span<const Span> lines) {
    const Span line = without_alignment(lines[0]);
    const std::string keyword = leading_keyword(line.text());
    const Span rest = after_leading_word(line);
    if (squeezed(line).starts_with("<style>")) {
        return length_until_tag(lines, "</style>");
    }
    if (keyword == "note") {
        return length_of_note(lines);
    }
    if (is_one_of(keyword, {"title", "caption", "header", "footer", "legend"})) {
        const Span text = keyword == "legend" ? without_alignment(rest) : rest;
        return text.text().empty() ? length_until_end_of(lines, keyword) : 1;
    }
    if (keyword == "sprite" && rest.text().find("<svg") != not_found) {
        return length_until_tag(lines, "</svg>");
    }
    if (is_one_of(keyword, {"skinparam", "skinparamlocked", "sprite", "json", "map"})) {
        return length_with_braces(lines);
    }
    const bool is_setting =
        is_one_of(keyword, {"hide", "show", "restore", "scale", "skin", "mainframe", "minwidth",
                            "page", "rotate", "url", "footbox"}) ||
        is_one_of(squeezed(lines[0]),
                  {"lefttorightdirection", "toptobottomdirection", "remove@unlinked"});
    return is_setting || squeezed(line).starts_with("<style") ? 1 : 0;
}

std::string name_of_decoration(const Span& line) {
    const std::string keyword = leading_keyword(line.text());
    Span rest = after_leading_word(line);
    if (rest.text().starts_with('"')) {
        rest = trimmed_span(part_of_span(rest, closing_of(rest.text(), 0) + 1));
    }
    const bool has_alias = leading_keyword(rest.text()) == "as";
    const bool has_name = keyword == "json" || keyword == "map" || (keyword == "note" && has_alias);
    const Span name = has_alias ? after_leading_word(rest) : rest;
    return has_name ? std::string(leading_word(name.text())) : "";
}

} // namespace tinct
