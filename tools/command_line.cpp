#include "tools/command_line.hpp"

#include "cpn/source/suggestion.hpp"
#include "tools/commands/commands.hpp"

#include <CLI/CLI.hpp>

#include <sstream>

namespace tinct {
namespace {

using Command = ExitStatus (*)(const Arguments&, Console&);

/// Accepts a number in a range, and says in plain words what else it was given.
CLI::Validator number_from(double least, double most, const std::string& description) {
    const auto check = [=](const std::string& text) {
        double number = 0;
        const bool fits =
            CLI::detail::lexical_cast(text, number) && number >= least && number <= most;
        return fits ? std::string() : "expected " + description + ", found '" + text + "'";
    };
    return {check, ""};
}

class CommandLine {
public:
    CommandLine() {
        app_.set_version_flag("--version", "tinct " TINCT_VERSION);
        app_.require_subcommand(0, 1);
        app_.footer("'tinct COMMAND --help' describes a command.\n"
                    "Exit status: 0 done, 1 a finding, 2 bad input, 3 stopped at a limit.");
        add_command("check", run_check, "Check a net and all its variants for errors",
                    "tinct check nets/trolleys.tinct");
        add_explore();
        add_deadlocks();
        add_verify();
        add_simulate();
        add_generate();
        add_coverage();
        add_compare();
        add_export();
        add_command("convert", run_convert, "Write a net as a .tinct or a .cpn file",
                    "tinct convert nets/manufacturing.tinct -o manufacturing.cpn")
            .add_option("-o,--output", arguments_.output, "The file to write")
            ->type_name("FILE")
            ->required();
    }

    ExitStatus run(std::vector<std::string> words, Console& console) {
        try {
            check_command_name(words);
            std::reverse(words.begin(), words.end());
            app_.parse(words);
        } catch (const CLI::Success& request) {
            std::ostringstream text;
            app_.exit(request, text, text);
            console.print(text.str());
            return ExitStatus::Done;
        } catch (const CLI::ParseError& error) {
            const auto named = app_.get_subcommands();
            const std::string command = named.empty() ? "" : " " + named[0]->get_name();
            throw InputError({}, error.what(), {"see 'tinct" + command + " --help'"});
        }
        if (command_ == nullptr) {
            console.print_error(app_.help());
            return ExitStatus::BadInput;
        }
        return command_(arguments_, console);
    }

    const Arguments& arguments() const { return arguments_; }

private:
    void check_command_name(const std::vector<std::string>& words) const {
        if (!words.empty() && !words[0].starts_with('-') &&
            std::ranges::find(names_, words[0]) == names_.end()) {
            throw with_notes(unknown_name("command", {words[0], {}}, names_),
                             {"see 'tinct --help'"});
        }
    }

    CLI::App& add_command(const std::string& name, Command command, const std::string& description,
                          const std::string& example, const char* operand = "NET",
                          const char* operand_help = "A .tinct, .cpn or .pnml file") {
        names_.push_back(name);
        CLI::App& app = *app_.add_subcommand(name, description);
        app.callback([this, command] { command_ = command; });
        app.footer("Example:\n  " + example);
        app.add_option(operand, arguments_.net, operand_help)->required()->type_name("");
        app.add_option("--variant", arguments_.selection.variant, "Use this variant of the net")
            ->type_name("NAME");
        app.add_option("--set", arguments_.selection.settings,
                       "Change a param, a val or a place's initial marking")
            ->type_name("NAME=VALUE")
            ->allow_extra_args(false);
        app.add_flag("--json", arguments_.json, "Print one JSON object");
        return app;
    }

    void add_search_options(CLI::App& app) {
        const auto add = [&](const char* name, auto& value, const char* type, const char* help) {
            return app.add_option(name, value, help)->type_name(type)->group("Search");
        };
        add("--threads", arguments_.threads, "N", "Threads to use; by default one for each core")
            ->check(number_from(1, 1024, "a number from 1 to 1024"));
        add("--max-states", arguments_.max_states, "N", "Stop at this many states")
            ->check(number_from(1, 1e18, "a positive number"));
        add("--max-memory", arguments_.max_memory, "SIZE", "Stop at this much memory, such as 4G")
            ->transform(CLI::AsSizeValue(false).description(""));
        add("--time-limit", arguments_.time_limit, "SECONDS", "Stop searching after this long")
            ->check(number_from(0, 1e9, "a number of seconds"));
    }

    static CLI::Option* add_count(CLI::App& app, const char* name, auto& count, const char* help) {
        return app.add_option(name, count, help)
            ->type_name("N")
            ->check(number_from(0, 1e18, "a number from 0 up"));
    }

    void add_show(CLI::App& app, const char* help) {
        add_count(app, "--show", arguments_.show, help);
    }

    void add_explore() {
        CLI::App& app =
            add_command("explore", run_explore, "Build the state space and report on it",
                        "tinct explore nets/trolleys.tinct --variant CPN2");
        CLI::Option* count =
            app.add_flag("--count", arguments_.count_only, "Only count; keep no graph");
        app.add_flag("--fairness", arguments_.fairness, "Report fairness, however large the graph")
            ->excludes(count);
        add_search_options(app);
    }

    void add_trace_files(CLI::App& app, const std::string& which) {
        app.add_option("-o,--output", arguments_.trace_files,
                       "Write " + which +
                           " as a suite (.json, .md, .csv)\n"
                           "or a sequence diagram (.svg, .mmd, .puml). May be repeated")
            ->type_name("FILE")
            ->allow_extra_args(false);
    }

    void add_deadlocks() {
        CLI::App& app = add_command("deadlocks", run_deadlocks,
                                    "Find and explain deadlocks, partial ones and livelocks",
                                    "tinct deadlocks nets/manufacturing.tinct --variant Assigned");
        add_show(app, "Show this many groups; by default 10");
        app.add_flag("--first", arguments_.first,
                     "Stop at the nearest deadlock, and keep no graph");
        app.add_option("--search", arguments_.search,
                       "guided or random: walk, for nets too large to exhaust")
            ->type_name("STYLE")
            ->check(CLI::IsMember({"guided", "random"}).description(""));
        add_count(app, "--seed", arguments_.seed, "For the walks; by default 1")->needs("--search");
        add_trace_files(app, "a finding's trace");
        app.add_option("--pick", arguments_.pick, "Which finding to write; by default the first")
            ->type_name("N")
            ->check(number_from(1, 1e18, "a positive number"))
            ->needs("--output");
        add_search_options(app);
    }

    void add_verify() {
        CLI::App& app = add_command("verify", run_verify, "Check the net's properties, or a query",
                                    "tinct verify nets/manufacturing.tinct --query 'A<> final'");
        app.add_option("--query", arguments_.queries,
                       "A formula, or the name of a property. May be repeated")
            ->type_name("TEXT")
            ->allow_extra_args(false);
        add_trace_files(app, "the first counterexample");
        add_search_options(app);
    }

    void add_simulate() {
        CLI::App& app = add_command(
            "simulate", run_simulate, "Step through a net at a prompt, at random or along a trace",
            "tinct simulate nets/manufacturing.tinct\n"
            "  tinct simulate nets/manufacturing.tinct --runs 10000 --until deadlock");
        add_count(app, "--seed", arguments_.seed, "Make a random run from this seed");
        add_count(app, "--max-steps", arguments_.max_steps,
                  "End a run after this many steps; by default 1000");
        app.add_option("--until", arguments_.until, "End a run where this holds")
            ->type_name("CONDITION");
        app.add_option("--runs", arguments_.runs,
                       "Estimate how often runs reach --until; by default a deadlock")
            ->type_name("N")
            ->check(number_from(1, 1e18, "a positive number"));
        app.add_option("--replay", arguments_.suite, "Follow the test of this suite")
            ->type_name("SUITE")
            ->excludes("--runs", "--until", "--max-steps");
        app.add_option("--test", arguments_.tests, "Which test, if the suite has several")
            ->type_name("NAME")
            ->allow_extra_args(false)
            ->needs("--replay");
        app.add_flag("--interactive", arguments_.interactive,
                     "Give a prompt, also with --seed or after --replay")
            ->excludes("--runs", "--until", "--max-steps", "--json");
        add_trace_files(app, "the run");
        add_search_options(app);
        app.remove_option(app.get_option("--max-states"));
    }

    void add_criteria(CLI::App& app, const std::string& fallback) {
        const std::string help =
            "transitions, events, states, pairs, arcs, deadlocks, new-labels or a goal.\n"
            "Several combine. By default " +
            fallback;
        app.add_option("--cover", arguments_.criteria, help)
            ->type_name("CRITERION")
            ->allow_extra_args(false);
        app.add_option("--goal", arguments_.goals, "Cover this goal too, as in 'Park where low t'")
            ->type_name("GOAL")
            ->allow_extra_args(false);
    }

    void add_strategy(CLI::App& app) {
        app.add_option("--strategy", arguments_.strategy,
                       "hotspot (the default), minimal or random")
            ->type_name("NAME")
            ->check(CLI::IsMember({"hotspot", "minimal", "random"}).description(""));
        add_count(app, "--seed", arguments_.seed, "For the random strategy; by default 1");
    }

    void add_budget(CLI::App& app) {
        add_count(app, "--max-tests", arguments_.max_tests, "The most tests")->group("Budget");
        add_count(app, "--max-steps", arguments_.max_steps, "The most steps in all")
            ->group("Budget");
        add_count(app, "--max-length", arguments_.max_length, "The most steps in one test")
            ->group("Budget");
        app.add_flag("--open-ended", arguments_.open_ended, "Stop each test at its last new item")
            ->group("Budget");
    }

    void add_generate() {
        CLI::App& app =
            add_command("generate", run_generate, "Write a test suite",
                        "tinct generate nets/trolleys.tinct --incremental -o suite.json");
        app.add_option("-o,--output", arguments_.output, "The suite's file: .json, .md or .csv")
            ->type_name("SUITE");
        add_criteria(app, "pairs");
        add_strategy(app);
        app.add_flag("--incremental", arguments_.incremental,
                     "Cover the first level's pairs and each later level's goal")
            ->excludes("--cover", "--goal", "--variant");
        app.add_option("--since", arguments_.suite, "Keep or repair the tests of this suite")
            ->type_name("OLD");
        app.add_flag("--drop-redundant", arguments_.drop_redundant,
                     "Drop those that add no coverage")
            ->needs("--since");
        add_show(app, "List this many of the items left out; by default 10");
        add_budget(app);
        add_search_options(app);
    }

    void add_coverage() {
        CLI::App& app =
            add_command("coverage", run_coverage, "Replay a suite and count what it covers",
                        "tinct coverage nets/trolleys.tinct suite.json");
        app.add_option("SUITE", arguments_.suite, "The suite's file")->required()->type_name("");
        add_criteria(app, "the suite's own");
        add_show(app, "List this many uncovered items and invalid tests; by default 10");
        add_search_options(app);
    }

    void add_compare() {
        CLI::App& app = add_command("compare", run_compare, "Compare a net's levels, or two nets",
                                    "tinct compare nets/trolleys.tinct -o levels.md");
        app.add_option("OTHER", arguments_.other_net, "A later net to compare it with")
            ->type_name("");
        app.add_option("--variants", arguments_.variants, "Compare these, and not the levels")
            ->type_name("A,B")
            ->delimiter(',')
            ->allow_extra_args(false)
            ->excludes("OTHER");
        app.add_option("-o,--output", arguments_.output, "Write a .md, .csv, .json or .txt file")
            ->type_name("FILE");
        app.add_option("--format", arguments_.format, "text, markdown, csv or json")
            ->type_name("NAME");
        add_criteria(app, "what each level adds");
        add_strategy(app);
        app.add_flag("--incremental", arguments_.incremental,
                     "Replay each level's suite for its goal, and not that for all pairs");
        add_search_options(app);
    }

    void add_export() {
        CLI::App& app = add_command("export", run_export,
                                    "Write a suite, or a net's state graph, for other tools",
                                    "tinct export suite.json -o steps.md\n"
                                    "  tinct export nets/manufacturing.tinct -o states.dot",
                                    "FILE", "A suite, or a .tinct, .cpn or .pnml file");
        app.add_option("-o,--output", arguments_.output,
                       "For a suite .md, .csv, .itf.json, .svg, .mmd or .puml;\n"
                       "for a net .dot, .graphml, .aut or .json")
            ->type_name("FILE")
            ->required();
        app.add_option(
               "--format", arguments_.format,
               "markdown, csv, itf, svg, mermaid, plantuml, dot, graphml, aldebaran or json.\n"
               "With itf the output may be a folder, which gets a file for each test")
            ->type_name("NAME");
        app.add_option("--test", arguments_.tests, "Write only this test")
            ->type_name("NAME")
            ->allow_extra_args(false);
        app.add_option("--net", arguments_.other_net, "The suite's net, if it has moved")
            ->type_name("NET");
        add_search_options(app);
    }

    CLI::App app_{"Explores Coloured Petri nets and generates test suites from them.", "tinct"};
    Arguments arguments_;
    std::vector<std::string> names_;
    Command command_ = nullptr;
};

Json errors_json(const InputError& error) {
    Json errors = Json::array();
    for (const Diagnostic& diagnostic : error.diagnostics()) {
        Json entry = Json::object().set("severity", to_string(diagnostic.severity));
        if (const SourcePointer& source = diagnostic.span.source) {
            entry.set("file", source->file);
            if (!source->element.empty()) {
                entry.set("element", source->element);
            }
            if (!source->text.empty()) {
                const Position position = diagnostic.span.position();
                entry.set("line", position.line).set("column", position.column);
            }
        }
        errors.add(entry.set("message", diagnostic.message)
                       .set("notes", Json::array_of(diagnostic.notes)));
    }
    return Json::object().set("errors", errors);
}

ExitStatus run_guarded(std::vector<std::string> words, Console& console) {
    CommandLine command_line;
    const auto refuse = [&](const InputError& error, ExitStatus status) {
        console.print_error(error.what());
        console.print(command_line.arguments().json ? errors_json(error).text() : "");
        return status;
    };
    try {
        return command_line.run(std::move(words), console);
    } catch (const InputError& error) {
        return refuse(error, ExitStatus::BadInput);
    } catch (const std::bad_alloc&) {
        return refuse({{}, "out of memory; there is no result"}, ExitStatus::Partial);
    } catch (const std::logic_error& error) {
        return refuse({whole(command_line.arguments().net),
                       std::string("internal error: ") + error.what(),
                       {"this is a fault in Tinct, and not in your input"}},
                      ExitStatus::BadInput);
    } catch (const std::exception& error) {
        return refuse({whole(command_line.arguments().net), error.what()}, ExitStatus::BadInput);
    }
}

} // namespace

int run_command_line(std::vector<std::string> words, Console& console) {
    const ExitStatus status = run_guarded(std::move(words), console);
    if (!console.finish()) {
        console.print_error("tinct: error: cannot write to standard output\n");
        return static_cast<int>(ExitStatus::BadInput);
    }
    return static_cast<int>(status);
}

} // namespace tinct
