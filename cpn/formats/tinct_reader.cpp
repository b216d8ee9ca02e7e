#include "cpn/formats/tinct_reader.hpp"

#include "cpn/formats/agents/agent_reader.hpp"
#include "cpn/formats/agents/plantuml_reader.hpp"
#include "cpn/formats/agents/table_reader.hpp"
#include "cpn/formats/import_guard.hpp"
#include "cpn/formats/load.hpp"
#include "cpn/formats/translate.hpp"
#include "cpn/net/language/own_names.hpp"
#include "cpn/net/language/page_reader.hpp"
#include "cpn/net/language/requirement_reader.hpp"
#include "cpn/net/language/words.hpp"
#include "cpn/source/files.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <set>

namespace tinct {
namespace {

namespace fs = std::filesystem;

/// What the files of one net share.
struct Reading {
    Net net;
    DiagnosticList diagnostics;
    std::set<fs::path> included;
    ImportGuard imports;
    AgentModel agents;
    /// They may use all that the net declares, so they are read last.
    std::vector<SourcePointer> diagrams;
    FreeWords free_words;
    bool mentions_yielding_word = false;
};

void add_agent_file(const SourcePointer& source, Reading& reading);

class StatementReader {
public:
    StatementReader(const SourcePointer& source, Reading& reading)
        : reading_(reading), net_(reading.net), folder_(fs::path(source->file).parent_path()),
          cursor_(source), parser_(cursor_, reading.net.fixities) {
        parser_.set_statement_words(statement_words);
        for (const std::string_view word : yielding_words) {
            reading.mentions_yielding_word |= source->text.find(word) != std::string::npos;
        }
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

    void skip_to_next_statement(std::uint32_t failed_at) {
        if (cursor_.peek().begin == failed_at) {
            cursor_.advance();
        }
        bool after_semicolon = false;
        const auto can_resume = [&] {
            return at_statement(cursor_, parser_) &&
                   (cursor_.at_line_start() || (after_semicolon && !parser_.at_declaration()));
        };
        while (!cursor_.at_end() && !can_resume()) {
            after_semicolon = cursor_.advance().text == ";";
        }
    }

    void statement() {
        if (parser_.at_declaration()) {
            net_.declarations.push_back({parser_.declaration()});
            if (parser_.at_declaration() || cursor_.at_end()) {
                return; // Standard ML needs no semicolon here.
            }
        } else if (!read_page_statement(cursor_, parser_, net_, reading_.free_words) &&
                   !net_statement() && !read_agent_statement(cursor_, parser_, reading_.agents)) {
            refuse_word(cursor_, "a declaration, a place or a transition", statement_words, "fun");
        }
        cursor_.expect(";");
    }

    /// What may stand only at the top of a net.
    bool net_statement() {
        if (cursor_.at("colset")) {
            net_.declarations.push_back({parser_.colour_set()});
        } else if (cursor_.at("var")) {
            net_.declarations.push_back({parser_.variables()});
        } else if (cursor_.at("param")) {
            parameter();
        } else if (cursor_.at("module")) {
            module();
        } else if (cursor_.at("final")) {
            forget_imported_final();
            only_once(cursor_, net_.final_marking, [&] { return parser_.expression(); });
        } else if (cursor_.accept("goal")) {
            net_.goals.push_back(read_goal(cursor_, parser_));
        } else if (cursor_.accept("process")) {
            net_.processes.push_back(read_process(cursor_, parser_));
        } else if (cursor_.accept("property")) {
            net_.properties.push_back(read_property(cursor_, parser_));
        } else if (at_fairness(cursor_)) {
            std::ranges::move(read_fairness(cursor_, parser_), std::back_inserter(net_.fairness));
        } else if (cursor_.accept("observe")) {
            net_.observations.push_back(read_observation(cursor_, parser_, reading_.free_words));
        } else if (cursor_.accept("measure")) {
            net_.measures.push_back(read_measure(cursor_, parser_));
        } else if (cursor_.accept("system")) {
            std::ranges::move(read_events(cursor_, parser_),
                              std::back_inserter(net_.system_events));
        } else if (cursor_.at("variant") || cursor_.at("level")) {
            variant();
        } else if (cursor_.accept("include")) {
            include();
        } else if (cursor_.accept("import")) {
            import();
        } else if (cursor_.accept("time")) {
            time();
        } else {
            return false;
        }
        return true;
    }

    // time (int | real | unit expression +- expression)
    void time() {
        if (cursor_.at("unit")) {
            constexpr std::array endings{tolerance_word};
            only_once(cursor_, net_.time_unit, [&] { return parser_.expression_until(endings); });
            if (!cursor_.accept(tolerance_word)) {
                cursor_.fail("'+-' and the tolerance in seconds");
            }
            net_.time_tolerance = parser_.expression();
            return;
        }
        net_.real_time = !cursor_.accept("int");
        if (net_.real_time && !cursor_.accept("real")) {
            cursor_.fail("'int', 'real' or 'unit'");
        }
    }

    // module name {page statement ;} end
    void module() {
        const Span opening = cursor_.here();
        cursor_.advance();
        Module module;
        module.name = element_name(cursor_, "the name of the module");
        while (read_page_statement(cursor_, parser_, module, reading_.free_words)) {
            cursor_.expect(";");
        }
        cursor_.expect_closing("end", opening);
        net_.modules.push_back(std::move(module));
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
        net_.declarations.push_back(
            {Parameter{{Declaration::Kind::Val, cursor_.since(start), {std::move(binding)}}}});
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
            Name name = element_name(cursor_, "the name of a parameter or a place");
            if (name.text == "place" && cursor_.accept(":")) {
                name = element_name(cursor_, "the name of a place");
                name.text.insert(0, place_prefix);
            }
            cursor_.expect("=");
            settings.push_back({std::move(name), parser_.expression_until(variant_words)});
        } while (cursor_.accept(","));
    }

    void transition_names(std::vector<Name>& names) {
        do {
            names.push_back(element_name(cursor_, "a transition or 'final'"));
        } while (cursor_.accept(","));
    }

    /// A file's own `final` replaces the final markings of a PNML net that it imports.
    void forget_imported_final() {
        if (net_.final_marking && !net_.final_marking->span.source->element.empty()) {
            net_.final_marking.reset();
        }
    }

    /// A quoted file name, relative to this file.
    fs::path file_name() {
        if (cursor_.peek().kind != Lexeme::Kind::Literal ||
            cursor_.peek().value.kind() != ValueKind::String) {
            cursor_.fail("a file name in quotes");
        }
        return (folder_ / cursor_.advance().value.as_string()).lexically_normal();
    }

    // import "path"
    void import() {
        const Span span = cursor_.here();
        const fs::path path = file_name();
        if (holds_agents(path)) {
            net_.included_files.push_back(path.string());
            return add_agent_file(read_source(path, span), reading_);
        }
        const ImportGuard::Extent before = ImportGuard::extent_of(net_);
        add_foreign_net(path, span, net_);
        reading_.imports.note(net_, before);
    }

    // include "path". A file is read once, however often it is included.
    void include() {
        const Span span = cursor_.here();
        const fs::path path = file_name();
        if (extension_of(path) != ".tinct" && extension_of(path) != ".sml") {
            throw InputError(
                span, "only .sml, .tinct files can stand here",
                {"'include' reads .tinct and .sml files; 'import' reads those of other tools"});
        }
        const SourcePointer source = read_source(path, span);
        if (reading_.included.insert(fs::weakly_canonical(path)).second) {
            net_.included_files.push_back(source->file);
            StatementReader(source, reading_).read_all();
        }
    }

    Reading& reading_;
    Net& net_;
    fs::path folder_;
    Cursor cursor_;
    Parser parser_;
};

void add_agent_file(const SourcePointer& source, Reading& reading) {
    if (extension_of(source->file) == ".csv") {
        StatementReader(translate_table(source, reading.net.warnings), reading).read_all();
    } else {
        reading.diagrams.push_back(source);
    }
}

/// Does what must wait until all statements have been read.
void complete(Reading& reading) {
    reading.imports.check(reading.net, reading.diagnostics);
    if (reading.diagnostics.has_errors()) {
        return;
    }
    add_plantuml(reading.diagrams, reading.agents, reading.net);
    const AgentModel& model = reading.agents;
    if (!model.agents.empty() || !model.shared.empty() || !model.resources.empty() ||
        !model.channels.empty()) {
        add_agents(model, reading.net);
    }
}

Net net_of(Reading reading) {
    reading.diagnostics.throw_errors();
    return std::move(reading.net);
}

Reading read_files(const SourcePointer& source, FreeWords free_words) {
    Reading reading;
    reading.net.file = source->file;
    reading.free_words = std::move(free_words);
    std::error_code not_a_file;
    reading.included.insert(fs::canonical(source->file, not_a_file));
    StatementReader(source, reading).read_all();
    complete(reading);
    return reading;
}

} // namespace

// A name may be declared after its use, or in another file. So only a first reading can tell
// which words the net leaves to the format.
Net read_tinct(const SourcePointer& source) {
    Reading reading = read_files(source, {});
    if (reading.mentions_yielding_word) {
        return net_of(read_files(source, free_words_in(reading.net)));
    }
    return net_of(std::move(reading));
}

Net read_agent_file(const SourcePointer& source) {
    Reading reading;
    reading.net.file = source->file;
    add_agent_file(source, reading);
    complete(reading);
    return net_of(std::move(reading));
}

void add_tinct_text(const SourcePointer& source, Net& net) {
    Reading reading{std::move(net)};
    StatementReader(source, reading).read_all();
    net = net_of(std::move(reading));
}

} // namespace tinct
