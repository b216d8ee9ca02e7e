#include "cpn/formats/agents/plantuml_syntax.hpp"

#include "cpn/formats/names.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <utility>

namespace tinct {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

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

    /// A word, a text in quotes, or one in square brackets.
    Span word() {
        if (text().starts_with('"') || text().starts_with('[')) {
            const std::size_t closing = text().find(text()[0] == '[' ? ']' : '"', 1);
            return take(closing == nowhere ? nowhere : closing + 1);
        }
        return take(text().find_first_of(" \t-<>:{}[#"));
    }

    /// "->", "-down->" or "-[#red,dashed]->", or the same to the left. Empty if there is none.
    std::string_view arrow() {
        const std::string_view line = text();
        std::size_t length = 0;
        for (bool in_style = false; length < line.size(); ++length) {
            in_style = line[length] == '[' ? !line.substr(length).starts_with("[*]") : in_style;
            const bool is_part = in_style || line[length] == '-' ||
                                 (length == 0 && line[0] == '<') || is_direction(line, length);
            in_style = in_style && line[length] != ']';
            if (!is_part) {
                break;
            }
        }
        const bool points_right = line.starts_with('-') && line.substr(length).starts_with('>');
        if (!points_right && !line.starts_with("<-")) {
            return {};
        }
        return take(length + (points_right ? 1 : 0)).text();
    }

private:
    /// Letters are part of an arrow if more of its shaft follows them.
    static bool is_direction(std::string_view line, std::size_t position) {
        const std::size_t after = line.find_first_not_of("abcdefghijklmnopqrstuvwxyz", position);
        return after != nowhere && after > position && (line[after] == '-' || line[after] == '[');
    }

    Span rest_;
};

/// They become blanks, so that all else stays where it is.
SourcePointer without_block_comments(Source source) {
    std::string& text = source.text;
    for (std::size_t first = text.find("/'"); first != nowhere; first = text.find("/'", first)) {
        const std::size_t last = text.find("'/", first + 2);
        if (last == nowhere) {
            break;
        }
        for (; first < last + 2; ++first) {
            text[first] = text[first] == '\n' ? '\n' : ' ';
        }
    }
    return std::make_shared<const Source>(std::move(source));
}

class UmlParser {
public:
    explicit UmlParser(SourcePointer source) : source_(std::move(source)) {}

    std::vector<UmlDiagram> parse() {
        const std::string& text = source_->text;
        for (std::size_t begin = 0; begin < text.size();) {
            const std::size_t end = std::min(text.find_first_of("\r\n", begin), text.size());
            read_line(trimmed_span({source_, std::uint32_t(begin), std::uint32_t(end)}));
            begin = end + 1;
        }
        if (!open_regions_.empty() || diagrams_.empty()) {
            throw InputError(whole(source_->file),
                             diagrams_.empty() ? "there is no @startuml" : "there is no @enduml");
        }
        return std::move(diagrams_);
    }

private:
    UmlDiagram& diagram() { return diagrams_.back(); }

    void read_line(const Span& line) {
        const std::string_view text = line.text();
        if (!skipped_until_.empty()) {
            skip(text);
        } else if (text.starts_with("@startuml")) {
            begin_diagram(line);
        } else if (open_regions_.empty() || text.empty() || text.starts_with('\'')) {
            return;
        } else if (text.starts_with("@enduml")) {
            if (open_regions_.size() > 1) {
                throw InputError(line, "a '{' is still open");
            }
            open_regions_.clear();
        } else if (text == "}" && open_regions_.size() > 1) {
            open_regions_.pop_back();
        } else if (text.size() > 1 && (text.find_first_not_of('-') == nowhere ||
                                       text.find_first_not_of('|') == nowhere)) {
            open_regions_.back() = add_region(diagram().regions[open_regions_.back()].owner);
        } else if (!read_arrow(line) && !is_decoration(line)) {
            read_state(line);
        }
    }

    void skip(std::string_view text) {
        std::string squeezed(text);
        std::erase(squeezed, ' ');
        open_braces_ += std::ranges::count(text, '{') - std::ranges::count(text, '}');
        const bool has_ended =
            skipped_until_ == "}" ? open_braces_ <= 0 : squeezed.ends_with(skipped_until_);
        if (has_ended) {
            skipped_until_.clear();
        }
    }

    void begin_diagram(const Span& line) {
        Span title = trimmed_span(part_of_span(line, std::string_view("@startuml").size()));
        is_named_ = !title.text().empty();
        const std::string stem = std::filesystem::path(source_->file).stem().string();
        const std::string number = diagrams_.empty() ? "" : std::to_string(diagrams_.size() + 1);
        const std::string name = is_named_ ? std::string(title.text()) : stem + number;
        diagrams_.push_back({{{{plain_name(name), line}}}, {}});
        by_name_.clear();
        open_regions_ = {add_region(0)};
    }

    std::size_t add_region(std::size_t owner) {
        constexpr std::size_t deepest = 100;
        if (open_regions_.size() > deepest) {
            throw InputError(diagram().states[owner].name.span,
                             "this is nested more than 100 deep");
        }
        diagram().states[owner].regions.push_back(diagram().regions.size());
        diagram().regions.push_back({owner});
        return diagram().regions.size() - 1;
    }

    bool is_decoration(const Span& line) {
        static const std::set<std::string_view> one_line{
            "hide",      "show",   "scale",  "left",  "top",  "caption", "!theme", "!pragma",
            "skinparam", "header", "footer", "title", "note", "legend",  "skin",   "mainframe"};
        LineScanner scanner(line);
        const std::string word(scanner.take(scanner.text().find_first_of(" \t")).text());
        const std::string_view rest = scanner.text();
        if (word == "title" && !rest.empty() && !std::exchange(is_named_, true)) {
            diagram().states[0].name = {plain_name(rest), scanner.rest()};
        }
        if (word == "<style>") {
            skipped_until_ = "</style>";
            skip(line.text());
            return true;
        }
        // A colour such as #pink;line:red has a colon too.
        const std::size_t after_colour =
            rest.find('#') == nowhere ? 0 : rest.find(' ', rest.find('#'));
        const bool has_its_text = rest.starts_with('"') ||
                                  rest.substr(0, rest.find('#')).find(':') != nowhere ||
                                  rest.find(':', after_colour) != nowhere;
        if (word == "skinparam" && rest.ends_with('{')) {
            skipped_until_ = "}";
            open_braces_ = 1;
        } else if (word == "legend" || (word == "note" && !has_its_text) ||
                   ((word == "title" || word == "header" || word == "footer") && rest.empty())) {
            skipped_until_ = "end" + word;
        }
        return one_line.contains(word) && !rest.starts_with(':');
    }

    bool read_arrow(const Span& line) {
        LineScanner scanner(line);
        Span left = scanner.word();
        refuse_history(scanner.text(), line);
        const std::string_view arrow = scanner.arrow();
        if (arrow.empty()) {
            return false;
        }
        Span right = scanner.word();
        refuse_history(scanner.text(), line);
        if (arrow.starts_with('<')) {
            std::swap(left, right);
        }
        const std::size_t from = state_named(left, UmlState::Kind::Start);
        const std::size_t to = state_named(right, UmlState::Kind::End);
        read_style(scanner, diagram().states[to]);
        if (!scanner.accept(":") && !scanner.text().empty()) {
            throw InputError(scanner.rest(), "expected ':' and a label");
        }
        if (arrow.find("hidden") == nowhere) {
            diagram().arrows.push_back({line, from, to, scanner.rest()});
        }
        return true;
    }

    static void refuse_history(std::string_view text, const Span& line) {
        if (text.starts_with("[H]") || text.starts_with("[H*]")) {
            throw InputError(line, "history states are not supported");
        }
    }

    // [state] name [as name] [<<stereotype>>] [#colour] [{ | : description]
    void read_state(const Span& line) {
        LineScanner scanner(line);
        const bool is_declared = scanner.accept("state ") || scanner.accept("state\t");
        Span name = scanner.word();
        if (is_declared && scanner.accept("as ")) {
            const Span other = scanner.word();
            name = other.text().starts_with('"') ? name : other;
        }
        if (!is_declared && !scanner.text().starts_with(':')) {
            throw InputError(line, line.text().starts_with('!')
                                       ? "the preprocessor is not supported"
                                       : "this is no part of a state diagram that is supported");
        }
        const std::size_t state = state_named(name, UmlState::Kind::Plain);
        read_style(scanner, diagram().states[state]);
        if (is_declared && open_regions_.size() > 1) {
            refuse_circle(state, line);
            diagram().states[state].region =
                open_regions_.back(); // An arrow may have named it earlier.
        }
        if (scanner.accept(":")) {
            diagram().states[state].descriptions.push_back(scanner.rest());
        } else if (scanner.accept("{") && !scanner.accept("}")) {
            // It may have been mentioned somewhere else before it is drawn here.
            diagram().states[state].region = open_regions_.back();
            const std::vector<std::size_t>& regions = diagram().states[state].regions;
            const std::size_t region = regions.empty() ? add_region(state) : regions.back();
            refuse_circle(state, line);
            open_regions_.push_back(region);
        } else if (!scanner.text().empty()) {
            throw InputError(scanner.rest(), "expected '{', ':' or the end of the line");
        }
    }

    void refuse_circle(std::size_t state, const Span& line) {
        for (const std::size_t region : open_regions_) {
            if (diagram().regions[region].owner == state) {
                throw InputError(line, "this state lies within itself");
            }
        }
    }

    static void read_style(LineScanner& scanner, UmlState& state) {
        static const std::map<std::string_view, UmlState::Kind> kinds{
            {"fork", UmlState::Kind::Fork},
            {"join", UmlState::Kind::Join},
            {"choice", UmlState::Kind::Choice},
            {"end", UmlState::Kind::End}};
        while (scanner.text().starts_with('#') || scanner.text().starts_with("<<")) {
            if (!scanner.accept("<<")) {
                scanner.take(scanner.text().find_first_of(" \t{"));
                continue;
            }
            const Span stereotype = trimmed_span(scanner.take(scanner.text().find(">>")));
            scanner.accept(">>");
            if (stereotype.text().starts_with("history") || stereotype.text() == "start") {
                throw InputError(stereotype, "this stereotype is not supported");
            }
            if (kinds.contains(stereotype.text())) {
                state.kind = kinds.at(stereotype.text());
            }
        }
    }

    /// `role` says what `[*]` would be.
    std::size_t state_named(const Span& written, UmlState::Kind role) {
        refuse_history(written.text(), written);
        std::vector<UmlState>& states = diagram().states;
        const std::size_t region = open_regions_.back();
        if (written.text() == "[*]" && role != UmlState::Kind::Plain) {
            const bool is_start = role == UmlState::Kind::Start;
            auto& known =
                is_start ? diagram().regions[region].start : diagram().regions[region].end;
            if (!known) {
                known = states.size();
                states.push_back({{is_start ? "Start" : "End", written}, role, region});
            }
            return *known;
        }
        if (written.text().empty() || written.text().starts_with('[')) {
            throw InputError(written, "expected the name of a state");
        }
        // "Outer.Inner" is the state Inner.
        const bool is_quoted = written.text().starts_with('"');
        const std::size_t dot = is_quoted ? nowhere : written.text().rfind('.');
        const std::string_view last = written.text().substr(dot + 1);
        const auto [entry, is_new] = by_name_.try_emplace(plain_name(last), states.size());
        if (is_new) {
            states.push_back(
                {{entry->first, part_of_span(written, dot + 1)}, UmlState::Kind::Plain, region});
        }
        refuse_namesake(written, dot, states[entry->second]);
        return entry->second;
    }

    /// Two states must not become one because their names are much alike.
    void refuse_namesake(const Span& written, std::size_t dot, const UmlState& state) {
        const auto unquoted = [](std::string_view text) {
            return text.size() > 1 && text.starts_with('"') ? text.substr(1, text.size() - 2)
                                                            : text;
        };
        if (unquoted(written.text().substr(dot + 1)) != unquoted(state.name.span.text())) {
            throw InputError(written, "another state's name differs from this only in its signs");
        }
        const std::string& owner =
            diagram().states[diagram().regions[state.region].owner].name.text;
        if (dot != nowhere && !written.text().substr(0, dot).ends_with(owner)) {
            throw InputError(written, "no such state has been drawn within that one",
                             {"each state needs a name of its own"});
        }
    }

    SourcePointer source_;
    std::vector<UmlDiagram> diagrams_;
    std::map<std::string, std::size_t> by_name_;
    std::vector<std::size_t> open_regions_;
    bool is_named_ = false;
    /// What ends the note or style that is being passed over.
    std::string skipped_until_;
    std::ptrdiff_t open_braces_ = 0;
};

} // namespace

Span trimmed_span(const Span& span) {
    const std::string_view text = span.text();
    const std::size_t first = std::min(text.find_first_not_of(" \t"), text.size());
    return part_of_span(span, first, std::max(first, text.find_last_not_of(" \t") + 1));
}

Span part_of_span(const Span& span, std::size_t begin, std::size_t end) {
    const std::size_t size = span.end - span.begin;
    return {span.source, span.begin + static_cast<std::uint32_t>(std::min(begin, size)),
            span.begin + static_cast<std::uint32_t>(std::min(end, size))};
}

std::vector<UmlDiagram> parse_plantuml(const SourcePointer& source) {
    return UmlParser(without_block_comments(*source)).parse();
}

} // namespace tinct
