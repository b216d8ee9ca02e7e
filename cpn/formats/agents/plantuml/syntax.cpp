#include "cpn/formats/agents/plantuml/syntax.hpp"

#include "cpn/formats/agents/plantuml/decoration.hpp"
#include "cpn/formats/agents/plantuml/macros.hpp"
#include "cpn/formats/common/names.hpp"
#include "cpn/source/letter_case.hpp"

#include <algorithm>
#include <set>

namespace tinct {
namespace {

/// Reads one line from left to right.
class LineScanner {
public:
    explicit LineScanner(const Span& line) : rest_(trimmed_span(line)) {}

    const Span& rest() const { return rest_; }
    std::string_view text() const { return rest_.text(); }

    Span take(std::size_t length) {
        Span taken = part_of_span(rest_, 0, length);
        rest_ = trimmed_span(part_of_span(rest_, length));
        return taken;
    }

    bool accept(std::string_view sign) {
        const bool is_there = text().starts_with(sign);
        take(is_there ? sign.size() : 0);
        return is_there;
    }

    bool accept_keyword(std::string_view keyword) {
        const bool is_there = leading_keyword(text()) == keyword;
        take(is_there ? keyword.size() : 0);
        return is_there;
    }

    /// A word, a text in quotes, "[*]" or "Outer[H]".
    Span name() {
        if (text().starts_with('"') || text().starts_with('[')) {
            const std::size_t closing = closing_of(text(), 0);
            return take(closing == not_found ? not_found : closing + 1);
        }
        std::size_t length = std::min(text().find_first_of(name_ends), text().size());
        while (length > 0 && text().substr(length).starts_with("::")) {
            length = std::min(text().find_first_of(name_ends, length + 2), text().size());
        }
        for (const std::string_view history : {"[H]", "[H*]"}) {
            length += text().substr(length).starts_with(history) ? history.size() : 0;
        }
        return take(length);
    }

    /// "->", "-down->", "x-[#red,dashed]->o", or the same to the left. Empty if there is none.
    std::string_view arrow() {
        LineScanner ahead = *this;
        if (ahead.text().starts_with("x-") || ahead.text().starts_with("o <")) {
            ahead.take(1);
        }
        const std::string_view line = ahead.text();
        const bool points_left = line.starts_with('<');
        std::size_t length = end_of_shaft(line, points_left ? 1 : 0);
        if (points_left ? !line.substr(0, length).ends_with('-') && !line.starts_with("<-")
                        : !line.starts_with('-') || !line.substr(length).starts_with('>')) {
            return {};
        }
        length += points_left ? 0 : 1;
        const std::string_view arrow = line.substr(0, length);
        ahead.take(length + (has_end_mark(line.substr(length), points_left) ? 1 : 0));
        *this = ahead;
        return arrow;
    }

    /// Passes over stereotypes, tags, links and colours. Returns the first stereotype.
    std::string style() {
        std::string stereotype;
        while (true) {
            if (accept("<<")) {
                const Span word = trimmed_span(take(text().find(">>")));
                stereotype = stereotype.empty() ? word.text() : stereotype;
                accept(">>");
            } else if (accept("[[")) {
                take(text().find("]]"));
                accept("]]");
            } else if (text().starts_with('#') || text().starts_with('$')) {
                take(length_of_colour());
            } else {
                return in_lower_case(stereotype);
            }
        }
    }

private:
    static constexpr std::string_view name_ends = " \t-<>:{}[#";

    /// Dashes, styles in brackets, and a direction.
    static std::size_t end_of_shaft(std::string_view line, std::size_t position) {
        while (position < line.size()) {
            const std::string_view rest = line.substr(position);
            const std::string word = leading_keyword(rest);
            if (rest[0] == '-') {
                ++position;
            } else if (rest[0] == '[' && closing_of(rest, 0) != not_found &&
                       !is_one_of(rest.substr(0, closing_of(rest, 0)), {"[*", "[H", "[H*"})) {
                position += closing_of(rest, 0) + 1;
            } else if (is_direction(word) &&
                       rest.find_first_of("-[>", word.size()) == word.size()) {
                position += word.size();
            } else {
                break;
            }
        }
        return position;
    }

    static bool is_direction(std::string_view word) {
        const auto abbreviates = [&](std::string_view direction) {
            return !word.empty() && direction.starts_with(word);
        };
        return std::ranges::any_of(Signs{"left", "right", "up", "down"}, abbreviates);
    }

    /// A circle at the head, or a cross at the tail, unless it is the name of a state.
    static bool has_end_mark(std::string_view rest, bool points_left) {
        const std::size_t next = rest.find_first_not_of(' ', 1);
        return rest.starts_with(points_left ? "x " : "o ") && next != not_found &&
               rest[next] != ':';
    }

    /// A colon belongs to "#back:pink;line:red", but not to "#pink:text".
    std::size_t length_of_colour() const {
        const std::string_view colour = text().substr(0, text().find_first_of(" \t{<"));
        for (std::size_t colon = colour.find(':'); colon != not_found;
             colon = colour.find(':', colon + 1)) {
            const std::string_view key = colour.substr(colour.find_last_of("#$;", colon) + 1);
            if (!is_one_of(leading_keyword(key), {"back", "line", "text", "header", "shadowing"})) {
                return colon;
            }
        }
        return colour.size();
    }

    Span rest_;
};

/// A call such as "%upper(x)" does no harm in a title or a note, so it is refused only here.
void refuse_built_in_function(const Span& line) {
    const std::string_view text = line.text();
    for (std::size_t at = text.find('%'); at != not_found; at = text.find('%', at + 1)) {
        const std::string_view name = leading_macro_name(text.substr(at));
        if (name.size() > 1 && text.substr(at + name.size()).starts_with('(')) {
            refuse_in_preprocessor(part_of_span(line, at, at + name.size()), name);
        }
    }
}

using StatementKind = UmlStatement::Kind;

class UmlParser {
public:
    UmlParser(const UmlText& text, Warnings& warnings)
        : lines_(text.lines),
          warnings_(warnings), syntax_{{name_after(text.heading), text.heading}} {}

    UmlSyntax parse() {
        while (!lines_.empty()) {
            lines_ = lines_.subspan(read_statement(lines_[0]));
        }
        std::erase_if(syntax_.statements,
                      [&](const UmlStatement& statement) { return points_to_note(statement); });
        for (const Span& line : hiding_lines_) {
            warn_if_states_are_hidden(line);
        }
        return std::move(syntax_);
    }

private:
    static std::string name_after(const Span& heading) {
        const Span name = after_leading_word(part_of_span(heading, 1));
        return std::string(name.text().substr(name.text().starts_with("(id=") ? 4 : 0));
    }

    void add(UmlStatement statement) {
        // Reading a label can take time that grows with the square of its length.
        constexpr std::size_t longest_line = 5'000;
        if (statement.line.text().size() > longest_line) {
            throw InputError(statement.line, "this line has more than 5,000 characters");
        }
        syntax_.statements.push_back(std::move(statement));
    }

    /// Returns the number of lines that it takes.
    std::size_t read_statement(const Span& line) {
        if (read_bracket(line) || read_arrow(line) || read_description(line) || read_state(line) ||
            read_separator(line)) {
            return 1;
        }
        const std::size_t length = length_of_decoration(lines_);
        if (length == 0) {
            refuse(line);
        }
        note_decoration(line);
        return length;
    }

    [[noreturn]] static void refuse(const Span& line) {
        if (line.text().starts_with('!')) {
            refuse_in_preprocessor(line, "this line");
        }
        if (leading_keyword(line.text()) == "remove") {
            throw InputError(line, "'remove' is not supported", {"delete the state instead"});
        }
        throw InputError(line, "this is no part of a state diagram that is supported");
    }

    void note_decoration(const Span& line) {
        const std::string keyword = leading_keyword(line.text());
        const Span rest = after_leading_word(line);
        if (keyword == "title" && syntax_.name.text.empty() && !rest.text().empty()) {
            syntax_.name = {std::string(rest.text()), rest};
        } else if (keyword == "hide") {
            hiding_lines_.push_back(line);
        } else if (std::string name = name_of_decoration(line); !name.empty()) {
            notes_.insert(std::move(name));
        }
    }

    bool points_to_note(const UmlStatement& statement) const {
        return statement.kind == StatementKind::Arrow &&
               (notes_.contains(statement.name.text()) || notes_.contains(statement.target.text()));
    }

    void warn_if_states_are_hidden(const Span& line) {
        const Span what = after_leading_word(line);
        const bool is_group = what.text().starts_with('$') || what.text().ends_with(">>");
        const auto names_it = [&](const UmlStatement& statement) {
            return statement.name.text() == what.text() || statement.target.text() == what.text();
        };
        if (is_group || std::ranges::any_of(syntax_.statements, names_it)) {
            warn(warnings_, line, "a state that is hidden in the picture is still in the model");
        }
    }

    bool read_bracket(const Span& line) {
        const std::string text = in_lower_case(std::string(line.text()));
        const bool is_rule =
            text.find_first_not_of('-') == not_found || text.find_first_not_of('|') == not_found;
        if (is_one_of(text, {"}", "end state", "endstate"})) {
            add({StatementKind::Close, line});
        } else if (is_rule && text.size() > 1) {
            add({StatementKind::NextRegion, line});
        } else {
            return false;
        }
        return true;
    }

    // name arrow name [style] [: label]
    bool read_arrow(const Span& line) {
        LineScanner scanner(line);
        UmlStatement statement{StatementKind::Arrow, line, scanner.name()};
        const std::string arrow = in_lower_case(std::string(scanner.arrow()));
        if (arrow.empty() || statement.name.text().empty()) {
            return false;
        }
        refuse_built_in_function(line);
        statement.target = scanner.name();
        if (statement.target.text().empty()) {
            throw InputError(line, "expected the name of a state after the arrow");
        }
        scanner.style();
        if (!scanner.accept(":") && !scanner.text().empty()) {
            throw InputError(scanner.rest(), "expected ':' and a label");
        }
        if (statement.target.end + 1 == scanner.rest().begin && is_word(scanner.text())) {
            warn(warnings_, scanner.rest(),
                 "this is read as a label, but PlantUML draws it as part of the state's name",
                 {"put a blank after the colon"});
        }
        if (arrow.starts_with('<')) {
            std::swap(statement.name, statement.target);
        }
        statement.text = scanner.rest();
        statement.is_hidden = arrow.find("hidden") != not_found;
        add(std::move(statement));
        return true;
    }

    // name : text
    bool read_description(const Span& line) {
        LineScanner scanner(line);
        UmlStatement statement{StatementKind::Description, line, scanner.name()};
        if (statement.name.text().empty() || !scanner.accept(":")) {
            return false;
        }
        statement.text = scanner.rest();
        // To PlantUML, "A:b --> C" is an arrow from the state "A:b".
        const bool has_no_blank = statement.name.end + 1 == statement.text.begin;
        if (has_no_blank && is_word(scanner.name().text()) && !scanner.arrow().empty()) {
            throw InputError(line, "a colon in the name of a state is not supported",
                             {"if this is a description, put a blank after the colon"});
        }
        add(std::move(statement));
        return true;
    }

    // (state | frame) name [as name] [style] [{ | begin | : description]
    bool read_state(const Span& line) {
        LineScanner scanner(line);
        const bool is_frame = scanner.accept_keyword("frame");
        if (!is_frame && !scanner.accept_keyword("state")) {
            return false;
        }
        UmlStatement statement{is_frame ? StatementKind::Frame : StatementKind::State, line,
                               scanner.name()};
        if (scanner.accept_keyword("as")) {
            statement.caption = scanner.name();
            if (!statement.caption.text().starts_with('"')) {
                std::swap(statement.name, statement.caption);
            }
        }
        statement.stereotype = scanner.style();
        if (scanner.accept(":")) {
            statement.text = scanner.take(not_found);
        } else if (scanner.accept("{") || scanner.accept_keyword("begin")) {
            statement.opens = !scanner.accept("}");
        }
        if (!scanner.text().empty()) {
            throw InputError(scanner.rest(), "expected '{', ':' or the end of the line");
        }
        add(std::move(statement));
        return true;
    }

    // set separator sign
    bool read_separator(const Span& line) {
        LineScanner scanner(line);
        if (!scanner.accept_keyword("set") || !(scanner.accept_keyword("separator") ||
                                                scanner.accept_keyword("namespaceseparator"))) {
            return false;
        }
        const bool is_none = is_one_of(leading_keyword(scanner.text()), {"none", "null"});
        syntax_.separator = is_none ? "" : scanner.text();
        return true;
    }

    std::span<const Span> lines_;
    Warnings& warnings_;
    UmlSyntax syntax_;
    std::set<std::string, std::less<>> notes_;
    std::vector<Span> hiding_lines_;
};

} // namespace

UmlSyntax parse_plantuml(const UmlText& text, Warnings& warnings) {
    return UmlParser(text, warnings).parse();
}

} // namespace tinct
