#include "cpn/formats/agents/plantuml/preprocessor.hpp"

#include "cpn/formats/agents/plantuml/lines.hpp"
#include "cpn/formats/agents/plantuml/macros.hpp"
#include "cpn/source/checkpoint.hpp"
#include "cpn/source/files.hpp"

#include <algorithm>

namespace tinct {
namespace {

std::vector<UmlText> diagrams_among(const std::vector<Span>& lines) {
    std::vector<UmlText> diagrams;
    for (const Span& line : lines) {
        if (line.text().starts_with("@startuml")) {
            diagrams.push_back({line});
        } else if (diagrams.empty() || diagrams.back().is_closed) {
            continue;
        } else if (line.text().starts_with("@enduml")) {
            diagrams.back().is_closed = true;
        } else {
            diagrams.back().lines.push_back(line);
        }
    }
    return diagrams;
}

/// A line such as "!include style.puml". Other lines have no keyword.
struct Directive {
    std::string keyword = {};
    Span rest = {};
};

Directive directive_in(const Span& line) {
    if (!line.text().starts_with('!')) {
        return {};
    }
    const Span text = trimmed_span(part_of_span(line, 1));
    const std::string_view word = leading_word(text.text());
    const Span rest = after_leading_word(text);
    if (text.text().starts_with('$') || rest.text().starts_with('=') ||
        rest.text().starts_with("?=")) {
        return {"global", text};
    }
    if (is_one_of(word, {"end", "unquoted", "final"}) && !rest.text().empty()) {
        const std::string prefix = word == "end" ? "end" : "";
        return {prefix + std::string(leading_word(rest.text())), after_leading_word(rest)};
    }
    return {std::string(word), rest};
}

class Preprocessor {
public:
    explicit Preprocessor(Net& net) : net_(net) {}

    std::vector<Span> run(const std::vector<Span>& lines) {
        read_lines(lines);
        return std::move(output_);
    }

private:
    using LineIterator = std::vector<Span>::const_iterator;

    /// An `!if` whose `!endif` is still to come.
    struct Conditional {
        Span line;
        bool is_active;
        /// Whether the remaining branches are left out.
        bool is_decided;
    };

    void read_lines(const std::vector<Span>& lines) {
        std::vector<Conditional> open;
        for (auto line = lines.begin(); line != lines.end(); ++line) {
            checkpoint();
            const Directive directive = directive_in(*line);
            if (read_conditional(directive, *line, open) ||
                (!open.empty() && !open.back().is_active)) {
                continue;
            }
            if (is_one_of(directive.keyword, {"procedure", "function", "definelong"})) {
                line = read_definition(directive, line, lines.end());
            } else if (!obey(directive, *line)) {
                read_plain_line(*line);
            }
        }
        if (!open.empty()) {
            throw InputError(open.back().line, "this has no !endif");
        }
    }

    void read_plain_line(const Span& line) {
        if (macros_.call(line, [&](const std::vector<Span>& body) { read_lines(body); })) {
            return;
        }
        if (Span text = trimmed_span(macros_.expanded(line)); !text.text().empty()) {
            output_.push_back(std::move(text));
        }
    }

    bool read_conditional(const Directive& directive, const Span& line,
                          std::vector<Conditional>& open) {
        if (is_one_of(directive.keyword, {"if", "ifdef", "ifndef"})) {
            const bool is_left_out = !open.empty() && !open.back().is_active;
            open.push_back({line, false, is_left_out});
        } else if (!is_one_of(directive.keyword, {"elseif", "else", "endif"})) {
            return false;
        } else if (open.empty()) {
            throw InputError(line, "this has no !if");
        }
        if (directive.keyword == "endif") {
            open.pop_back();
            return true;
        }
        Conditional& conditional = open.back();
        conditional.is_active = !conditional.is_decided && is_taken(directive);
        conditional.is_decided = conditional.is_decided || conditional.is_active;
        return true;
    }

    bool is_taken(const Directive& branch) {
        const std::string_view text = branch.rest.text();
        if (branch.keyword == "if" || branch.keyword == "elseif") {
            return macros_.holds(branch.rest);
        }
        if (branch.keyword == "else" ? !text.empty() : leading_macro_name(text) != text) {
            refuse_in_preprocessor(branch.rest, "this expression");
        }
        return branch.keyword == "else" ||
               macros_.is_defined(std::string(text)) == (branch.keyword == "ifdef");
    }

    /// Returns the last line of the definition.
    LineIterator read_definition(const Directive& directive, LineIterator first, LineIterator end) {
        const bool is_function = directive.keyword == "function";
        if (is_function && directive.rest.text().find("!return") != not_found) {
            macros_.define(directive.rest, {UmlMacro::Kind::Function});
            return first;
        }
        const std::string closing = "end" + directive.keyword;
        const auto last = std::find_if(
            first, end, [&](const Span& line) { return directive_in(line).keyword == closing; });
        if (last == end) {
            throw InputError(*first, "this has no !" + closing);
        }
        UmlMacro macro{is_function ? UmlMacro::Kind::Function : UmlMacro::Kind::Lines};
        macro.body.assign(first + 1, last);
        macros_.define(directive.rest, std::move(macro));
        return last;
    }

    /// False if it is no directive. A line of a note may begin with '!' too.
    bool obey(const Directive& directive, const Span& line) {
        const std::string& keyword = directive.keyword;
        if (keyword == "define") {
            macros_.define(directive.rest, {UmlMacro::Kind::Text});
        } else if (keyword == "undef") {
            macros_.undefine(std::string(directive.rest.text()));
        } else if (keyword == "global") {
            macros_.assign(directive.rest);
        } else if (is_one_of(keyword, {"include", "include_once", "include_many", "includeurl"})) {
            include(unquoted_span(macros_.expanded(directive.rest)), line,
                    keyword == "include_many");
        } else if (is_one_of(keyword, {"while", "foreach", "includesub", "includedef", "import",
                                       "local", "assert", "exit"})) {
            refuse_in_preprocessor(line, "!" + keyword);
        } else {
            return is_one_of(keyword, {"theme", "pragma", "assume", "option", "log", "dump_memory",
                                       "startsub", "endsub"});
        }
        return true;
    }

    void include(const Span& name, const Span& line, bool repeats) {
        if (name.text().starts_with('<')) {
            warn(net_.warnings, name, "PlantUML's library of icons and styles is not read");
            return;
        }
        if (name.text().find("://") != not_found) {
            throw InputError(name, "the preprocessor does not fetch a file from the network",
                             {"save it beside the diagram, and include that"});
        }
        if (name.text().find('!') != not_found) {
            refuse_in_preprocessor(name, "including one diagram of a file");
        }
        const std::filesystem::path folder = std::filesystem::path(line.source->file).parent_path();
        const std::filesystem::path path = (folder / name.text()).lexically_normal();
        const auto [entry, is_new] = included_.try_emplace(path);
        if (is_new) {
            entry->second = lines_to_include(path, name);
        }
        const std::vector<Span>& lines = entry->second;
        if (is_new || repeats) {
            macros_.nested(line, lines, [&] { read_lines(lines); });
        }
    }

    /// The first diagram of the file, or else all of it.
    std::vector<Span> lines_to_include(const std::filesystem::path& path, const Span& name) {
        SourcePointer source;
        try {
            source = read_source(path, name);
        } catch (const InputError& error) {
            throw with_notes(error, {"the preprocessor looks for it beside the including file"});
        }
        net_.included_files.push_back(source->file);
        const std::vector<Span> lines = plantuml_lines(source);
        const std::vector<UmlText> diagrams = diagrams_among(lines);
        return diagrams.empty() ? lines : diagrams[0].lines;
    }

    Net& net_;
    UmlMacros macros_;
    std::map<std::filesystem::path, std::vector<Span>> included_;
    std::vector<Span> output_;
};

} // namespace

std::vector<UmlText> preprocess_plantuml(const SourcePointer& source, Net& net) {
    std::vector<UmlText> diagrams = diagrams_among(plantuml_lines(source));
    if (diagrams.empty()) {
        throw InputError(whole(source->file), "there is no @startuml");
    }
    for (UmlText& diagram : diagrams) {
        diagram.lines = Preprocessor(net).run(diagram.lines);
    }
    return diagrams;
}

} // namespace tinct
