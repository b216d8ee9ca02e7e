#include "cpn/formats/agents/plantuml/lines.hpp"

#include "cpn/formats/agents/plantuml/text.hpp"

namespace tinct {
namespace {

/// Text that is pasted from a web page or a word processor has other blanks and quotes.
Span with_plain_blanks_and_quotes(const Span& line) {
    static const Spellings spellings{{"\u00A0", " "},  {"\u2007", " "}, {"\u202F", " "},
                                     {"\u3000", " "},  {"\u200B", ""},  {"\uFEFF", ""},
                                     {"\u201C", "\""}, {"\u201D", "\""}};
    return rewritten(line, [&](std::size_t index) {
        return respelling_of(line.text().substr(index), spellings);
    });
}

std::vector<Span> joined_lines(const SourcePointer& source) {
    const std::string& text = source->text;
    const Span all{source, 0, static_cast<std::uint32_t>(text.size())};
    std::vector<Span> lines;
    Fragment continued;
    for (std::size_t begin = 0; begin < text.size();) {
        const std::size_t end = std::min(text.find_first_of("\r\n", begin), text.size());
        const Span line = part_of_span(all, begin, end);
        begin = end + (text.compare(end, 2, "\r\n") == 0 ? 2 : 1);
        if (line.text().ends_with('\\') && !line.text().ends_with("\\\\") && begin < text.size()) {
            continued += Fragment::copy_of(part_of_span(line, 0, line.text().size() - 1));
        } else if (continued.text().empty()) {
            lines.push_back(line);
        } else {
            lines.push_back(span_of(continued + Fragment::copy_of(line), line));
            continued = {};
        }
    }
    return lines;
}

/// Removes comments from one line after another.
class CommentFilter {
public:
    Span without_comments(Span line) {
        if (is_open_) {
            const std::size_t closing = line.text().find("'/");
            is_open_ = closing == not_found;
            line = part_of_span(line, is_open_ ? not_found : closing + 2);
        }
        line = trimmed_span(line);
        if (line.text().starts_with('\'')) {
            return {};
        }
        last_closing_ = line.text().rfind("'/");
        line = trimmed_span(
            rewritten(line, [&](std::size_t index) { return comment_at(line.text(), index); }));
        return line.text().starts_with('\'') ? Span() : line;
    }

private:
    std::optional<Replacement> comment_at(std::string_view line, std::size_t index) {
        const std::string_view rest = line.substr(index);
        if (!rest.starts_with("/'")) {
            return std::nullopt;
        }
        if (last_closing_ != not_found && last_closing_ >= index + 2) {
            return Replacement{rest.find("'/", 2) + 2, " "};
        }
        // In a label such as "key/'a'" the two signs open nothing.
        is_open_ = index == 0 || rest.size() == 2 || line.substr(index - 1).starts_with(" /' ");
        return is_open_ ? std::optional(Replacement{rest.size(), ""}) : std::nullopt;
    }

    bool is_open_ = false;
    /// In the present line.
    std::size_t last_closing_ = not_found;
};

} // namespace

std::vector<Span> plantuml_lines(const SourcePointer& source) {
    std::vector<Span> lines;
    CommentFilter filter;
    for (const Span& written : joined_lines(source)) {
        Span line = filter.without_comments(with_plain_blanks_and_quotes(written));
        if (!line.text().empty()) {
            lines.push_back(std::move(line));
        }
    }
    return lines;
}

} // namespace tinct
