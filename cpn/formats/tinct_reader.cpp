#include "cpn/formats/tinct_reader.hpp"

#include "cpn/formats/load.hpp"
#include "cpn/source/files.hpp"
#include "cpn/source/suggestion.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

namespace tinct {
namespace {

namespace fs = std::filesystem;
using Words = std::initializer_list<std::string_view>;

// None of these is reserved: each is an ordinary name wherever it cannot start a statement or a
// clause, so any name from another tool's net can be written.
const Words statement_words{"param", "colset", "var",     "place", "transition",
                            "final", "goal",   "variant", "level", "include"};
const Words clause_words{"out", "read", "label", "priority"};
const Words variant_words{"without", "including", "adds"};

/// What the files of one net share.
struct Reading {
    Net net;
    DiagnosticList diagnostics;
    std::set<fs::path> included;
};

class StatementReader {
public:
    StatementReader(const SourcePointer& source, Reading& reading)
        : reading_(reading), net_(reading.net), folder_(fs::path(source->file).parent_path()),
          cursor_(source), parser_(cursor_, reading.net.fixities) {
        parser_.set_statement_words(statement_words);
    }

    void read_all() {
        check_version();
        while (!cursor_.at_end()) {
            const std::uint32_t start = cursor_.peek().begin;
            if (!cursor_.accept(";") && !reading_.diagnostics.attempt([&] { statement(); })) {
                skip_to_next_statement(start);
            }
        }
    }

private:
    // [tinct version ;]
    void check_version() {
        if (!cursor_.accept("tinct")) {
            return;
        }
        const Value version = cursor_.peek().value;
        if (!version.is_int() || version.as_int() < 1) {
            cursor_.fail("the version of the format");
        }
        if (version.as_int() > tinct_format_version) {
            throw InputError(cursor_.here(),
                             fmt::format("this net is in format version {}, but this release of "
                                         "Tinct reads up to version {}",
                                         version.as_int(), tinct_format_version));
        }
        cursor_.advance();
    }

    bool at_statement() const {
        return parser_.at_declaration() ||
               std::ranges::any_of(statement_words, [&](auto word) { return cursor_.at(word); });
    }

    void skip_to_next_statement(std::uint32_t failed_at) {
        if (cursor_.peek().begin == failed_at) {
            cursor_.advance();
        }
        bool after_semicolon = false;
        while (!cursor_.at_end() &&
               !(at_statement() &&
                 (cursor_.at_line_start() || (after_semicolon && !parser_.at_declaration())))) {
            after_semicolon = cursor_.advance().text == ";";
        }
    }

    void statement() {
        if (parser_.at_declaration()) {
            net_.declarations.emplace_back(parser_.declaration());
            if (parser_.at_declaration() || cursor_.at_end()) {
                return; // Standard ML needs no semicolon here.
            }
        } else if (cursor_.at("colset")) {
            net_.declarations.emplace_back(parser_.colour_set());
        } else if (cursor_.at("var")) {
            net_.declarations.emplace_back(parser_.variables());
        } else if (cursor_.at("param")) {
            parameter();
        } else if (cursor_.accept("place")) {
            place();
        } else if (cursor_.accept("transition")) {
            transition();
        } else if (cursor_.at("final")) {
            final_marking();
        } else if (cursor_.accept("goal")) {
            goal();
        } else if (cursor_.at("variant") || cursor_.at("level")) {
            variant();
        } else if (cursor_.accept("include")) {
            include();
        } else {
            refuse("a declaration, a place or a transition", statement_words, {"val", "fun"});
        }
        cursor_.expect(";");
    }

    [[noreturn]] void refuse(std::string_view expected, Words words, Words more) const {
        std::vector<std::string> known(words.begin(), words.end());
        known.insert(known.end(), more.begin(), more.end());
        const std::string hint = suggestion(cursor_.peek().text, known);
        if (hint.empty()) {
            cursor_.fail(expected);
        }
        throw InputError(cursor_.here(), fmt::format("expected {}, found '{}'{}", expected,
                                                     cursor_.peek().text, hint));
    }

    // param name [: type] = expression
    void parameter() {
        const Span start = cursor_.here();
        cursor_.advance();
        const Name name = cursor_.expect_name("the name of the parameter");
        Expression pattern{Expression::Kind::Name, name.span, {}, name.text};
        if (cursor_.accept(":")) {
            pattern = {Expression::Kind::Typed, name.span, {pattern}};
            pattern.type.push_back(parser_.type());
        }
        cursor_.expect("=");
        Clause binding{{std::move(pattern)}, parser_.expression()};
        net_.declarations.emplace_back(
            Parameter{{Declaration::Kind::Val, cursor_.since(start), {std::move(binding)}}});
    }

    // place name [: colour set] [= expression]
    void place() {
        const Name name = cursor_.expect_name("the name of the place");
        Place place{name, {"unit", name.span}};
        if (cursor_.accept(":")) {
            place.colour_set = cursor_.expect_name("a colour set");
        }
        if (cursor_.accept("=")) {
            place.initial_marking = parser_.expression();
        }
        net_.places.push_back(std::move(place));
    }

    // transition name [[conditions]] {clause}
    void transition() {
        Transition transition{cursor_.expect_name("the name of the transition")};
        if (cursor_.at("[")) {
            transition.guard = parser_.bracketed_list();
        }
        while (!cursor_.at(";") && !cursor_.at_end() && !at_statement()) {
            clause(transition);
        }
        net_.transitions.push_back(std::move(transition));
    }

    // clause ::= (in | out | read) place [: expression] | label expression | priority expression
    void clause(Transition& transition) {
        if (cursor_.accept("in")) {
            transition.arcs.push_back(arc(Arc::Kind::Input));
        } else if (cursor_.accept("out")) {
            transition.arcs.push_back(arc(Arc::Kind::Output));
        } else if (cursor_.accept("read")) {
            transition.arcs.push_back(arc(Arc::Kind::Read));
        } else if (cursor_.at("label")) {
            only_once(transition.label, clause_words);
        } else if (cursor_.at("priority")) {
            only_once(transition.priority, clause_words);
        } else {
            refuse("'in', 'out', 'read', 'label', 'priority' or ';'", clause_words, {"in"});
        }
    }

    Arc arc(Arc::Kind kind) {
        Arc arc{kind, cursor_.expect_name("the name of a place")};
        if (cursor_.accept(":")) {
            arc.inscription = parser_.expression_until(clause_words);
        }
        return arc;
    }

    /// A keyword and its expression.
    void only_once(std::optional<Expression>& expression, Words ending) {
        if (expression) {
            throw InputError(cursor_.here(), fmt::format("a second '{}'", cursor_.peek().text),
                             {"the first is at " + describe_location(expression->span)});
        }
        cursor_.advance();
        expression = parser_.expression_until(ending);
    }

    // final expression
    void final_marking() { only_once(net_.final_marking, {}); }

    // goal name = case {, case}, with case ::= transition [where expression] | where expression
    void goal() {
        Goal goal{cursor_.expect_name("the name of the goal")};
        cursor_.expect("=");
        do {
            Goal::Case& entry = goal.cases.emplace_back();
            if (!cursor_.at("where")) {
                entry.transition = cursor_.expect_name("a transition or 'where'");
            }
            if (cursor_.accept("where")) {
                entry.condition = parser_.expression();
            }
        } while (cursor_.accept(","));
        net_.goals.push_back(std::move(goal));
    }

    // (variant | level) name [= base] {with settings | without names | including names | adds goal}
    void variant() {
        const bool is_level = cursor_.advance().text == "level";
        Variant variant{cursor_.expect_name("a name"), is_level};
        if (cursor_.accept("=")) {
            variant.base = cursor_.expect_name("the name of the variant to start from");
        }
        while (true) {
            if (cursor_.accept("with")) {
                settings(variant.settings);
            } else if (cursor_.accept("without")) {
                transition_names(variant.without);
            } else if (cursor_.accept("including")) {
                transition_names(variant.including);
            } else if (cursor_.at("adds") && !is_level) {
                throw InputError(cursor_.here(), "only a level adds a goal; write 'level' for "
                                                 "'variant'");
            } else if (!variant.added_goal && cursor_.accept("adds")) {
                variant.added_goal = cursor_.expect_name("the name of a goal");
            } else {
                break;
            }
        }
        net_.variants.push_back(std::move(variant));
    }

    void settings(std::vector<Setting>& settings) {
        do {
            Name name = cursor_.expect_name("the name of a parameter or a place");
            if (name.text == "place" && cursor_.accept(":")) {
                name = cursor_.expect_name("the name of a place");
                name.text = "place:" + name.text;
            }
            cursor_.expect("=");
            settings.push_back({std::move(name), parser_.expression_until(variant_words)});
        } while (cursor_.accept(","));
    }

    void transition_names(std::vector<Name>& names) {
        do {
            names.push_back(cursor_.expect_name("a transition or 'final'"));
        } while (cursor_.accept(","));
    }

    // include "path". A file is read once, however often it is included.
    void include() {
        const Span span = cursor_.here();
        if (cursor_.peek().kind != Lexeme::Kind::Literal ||
            cursor_.peek().value.kind() != ValueKind::String) {
            cursor_.fail("a file name in quotes");
        }
        const fs::path path = (folder_ / cursor_.advance().value.as_string()).lexically_normal();
        if (extension_of(path) != ".tinct" && extension_of(path) != ".sml") {
            throw InputError(span, "only .tinct and .sml files can be included");
        }
        const SourcePointer source = read_source(path, span);
        if (reading_.included.insert(fs::weakly_canonical(path)).second) {
            StatementReader(source, reading_).read_all();
        }
    }

    Reading& reading_;
    Net& net_;
    fs::path folder_;
    Cursor cursor_;
    Parser parser_;
};

} // namespace

Net read_tinct(const SourcePointer& source) {
    Reading reading;
    reading.net.file = source->file;
    std::error_code not_a_file;
    reading.included.insert(fs::canonical(source->file, not_a_file));
    StatementReader(source, reading).read_all();
    reading.diagnostics.throw_errors();
    return std::move(reading.net);
}

} // namespace tinct
