#include "cpn/formats/agents/plantuml/markup.hpp"

#include "cpn/formats/agents/plantuml/text.hpp"

namespace tinct {
namespace {

/// "<b>", "</color>", "<size:9>" or "<&check>", but not the middle of "a <b && c> d".
std::optional<Replacement> tag_at(std::string_view text) {
    const std::size_t closing = text.starts_with('<') ? text.find('>') : not_found;
    if (closing == not_found) {
        return std::nullopt;
    }
    const std::size_t first = text.starts_with("</") ? 2 : 1;
    const std::string_view content = text.substr(first, closing - first);
    const std::string name = leading_keyword(content);
    const std::string_view rest = content.substr(name.size());
    const bool is_icon = name.empty() && content.find_first_of("&$:") == 0;
    const bool is_short =
        is_one_of(name, {"b", "i", "u", "s", "w"}) && (rest.empty() || rest.starts_with(':'));
    const bool is_long = is_one_of(name, {"color", "back", "size", "font", "img", "sub", "sup",
                                          "del", "strike", "plain", "code"});
    if (name == "br") {
        return Replacement{closing + 1, "\\n"};
    }
    return is_icon || is_short || is_long ? std::optional(Replacement{closing + 1, ""})
                                          : std::nullopt;
}

/// "[[address{tooltip} text]]" is drawn as its text, and "<<word>>" is no comparison.
std::optional<Replacement> enclosure_at(std::string_view text) {
    if (const std::size_t closing = text.starts_with("<<") ? text.find(">>") : not_found;
        closing != not_found) {
        return Replacement{closing + 2, " " + std::string(text.substr(2, closing - 2)) + " "};
    }
    const std::size_t closing = text.starts_with("[[") ? text.find("]]") : not_found;
    if (closing == not_found) {
        return std::nullopt;
    }
    const std::string_view link = text.substr(2, closing - 2);
    const std::size_t address_end = link.find('}') != not_found ? link.find('}') : link.find(' ');
    return Replacement{closing + 2, std::string(link.substr(address_end + 1))};
}

/// Signs of emphasis come in pairs, unlike those of "x ** 2" or "http://host".
Span without_emphasis(const Span& span, std::string_view sign) {
    const std::string_view text = span.text();
    std::size_t closing = not_found;
    return rewritten(span, [&](std::size_t index) -> std::optional<Replacement> {
        if (!text.substr(index).starts_with(sign)) {
            return std::nullopt;
        }
        if (index != closing) {
            closing = text.find(sign, index + sign.size() + 1);
        }
        return closing == not_found ? std::nullopt : std::optional(Replacement{sign.size(), ""});
    });
}

} // namespace

Span without_markup(const Span& text) {
    static const Spellings spellings{
        {"\\\\", "\\\\"}, {"\\l", "\\n"},   {"\\r", "\\n"},  {"\\t", " "},     {"&lt;", "<"},
        {"&gt;", ">"},    {"&amp;", "&"},   {"~[", "["},     {"~]", "]"},      {"\u2264", "<="},
        {"\u2265", ">="}, {"\u2260", "!="}, {"\u00AC", "!"}, {"\u2227", "&&"}, {"\u2228", "||"},
        {"\u2212", "-"},  {"\uFF3B", "["},  {"\uFF3D", "]"}, {"\uFF0F", "/"}};
    Span plain = rewritten(text, [&](std::size_t index) {
        const std::string_view rest = text.text().substr(index);
        if (std::optional<Replacement> tag = tag_at(rest)) {
            return tag;
        }
        if (std::optional<Replacement> enclosure = enclosure_at(rest)) {
            return enclosure;
        }
        return respelling_of(rest, spellings);
    });
    for (const std::string_view sign : {"**", "//", "\"\"", "~~"}) {
        plain = without_emphasis(plain, sign);
    }
    return unquoted_span(trimmed_span(plain));
}

} // namespace tinct
