#include "testgen/suite/method.hpp"
#include "tools/cli/usage/usage.hpp"

namespace tinct {

void Usage::add_criteria(CLI::App& app, const std::string& fallback) {
    const std::string help =
        "conditions, transitions, labels, events, states, pairs, arcs, deadlocks,\n"
        "new-labels or a goal. Several combine. By default " +
        fallback;
    add_repeatable(app, "--cover", arguments_.criteria, "CRITERION", help);
    add_repeatable(app, "--goal", arguments_.goals, "GOAL",
                   "Cover this goal too, as in 'Park where low t'");
}

void Usage::add_strategy(CLI::App& app) {
    app.add_option("--strategy", arguments_.strategy,
                   "hotspot (the default), minimal, random or walk, which needs no state graph")
        ->type_name("NAME")
        ->check(CLI::IsMember(strategy_names()).description(""));
    add_count(app, "--seed", arguments_.seed, "For the strategies random and walk; by default 1");
}

void Usage::add_budget(CLI::App& app) {
    add_count(app, "--max-tests", arguments_.max_tests, "The most tests")->group("Budget");
    add_count(app, "--max-steps", arguments_.max_steps, "The most steps in all")->group("Budget");
    add_count(app, "--max-length", arguments_.max_length, "The most steps in one test")
        ->group("Budget");
    app.add_flag("--open-ended", arguments_.open_ended, "Stop each test at its last new item")
        ->group("Budget");
}

void Usage::add_generate() {
    CLI::App& app = add_command("generate", run_generate, "Write a test suite",
                                "tinct generate nets/trolleys.tinct --incremental -o suite.json");
    app.add_option("-o,--output", arguments_.output, "The suite's file: .json, .md or .csv")
        ->type_name("SUITE");
    add_criteria(app, "pairs");
    add_strategy(app);
    app.add_flag("--incremental", arguments_.incremental,
                 "Cover the first level's pairs and each later level's goal; or with\n"
                 "--cover conditions, in each level what the earlier ones have not covered")
        ->excludes("--goal", "--variant");
    app.add_option("--since", arguments_.suite, "Keep or repair the tests of this suite")
        ->type_name("OLD");
    app.add_flag("--drop-redundant", arguments_.drop_redundant, "Drop those that add no coverage")
        ->needs("--since");
    add_show(app, "List this many of the items left out; by default 10");
    add_budget(app);
    add_search_options(app);
}

void Usage::add_coverage() {
    CLI::App& app = add_command("coverage", run_coverage, "Replay a suite and count what it covers",
                                "tinct coverage nets/trolleys.tinct suite.json");
    app.add_option("SUITE", arguments_.suite, "The suite's file")->required()->type_name("");
    add_criteria(app, "the suite's own");
    app.add_flag("--lines", arguments_.lines,
                 "Name the conditions that were never true, false or evaluated");
    app.add_option("--lcov", arguments_.lcov, "Write the same as a tracefile of LCOV")
        ->type_name("FILE");
    add_show(app, "List this many uncovered items and invalid tests; by default 10");
    add_search_options(app);
}

void Usage::add_compare() {
    CLI::App& app = add_command("compare", run_compare, "Compare a net's levels, or two nets",
                                "tinct compare nets/trolleys.tinct -o levels.md");
    app.add_option("OTHER", arguments_.other_net, "A later net to compare it with")->type_name("");
    app.add_option("--variants", arguments_.variants, "Compare these, and not the levels")
        ->type_name("A,B")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->excludes("OTHER");
    app.add_option("-o,--output", arguments_.output, "Write a .md, .csv, .json or .txt file")
        ->type_name("FILE");
    app.add_option("--format", arguments_.format, "text, markdown, csv or json")->type_name("NAME");
    app.add_flag("--details", arguments_.details,
                 "Also show what the levels share, and how each suite does on the others");
    add_criteria(app, "what each level adds");
    add_strategy(app);
    app.add_flag("--incremental", arguments_.incremental,
                 "Replay each level's suite for its goal, and not that for all pairs");
    add_count(app, "--max-steps", arguments_.max_steps,
              "With --cover conditions, the steps for each level; by default 1000");
    add_show(app, "With --cover conditions, list this much of what a level adds; by default 10");
    add_search_options(app);
}

void Usage::add_export() {
    CLI::App& app =
        add_command("export", run_export, "Write a suite, or a net's state graph, for other tools",
                    "tinct export suite.json -o steps.md\n"
                    "  tinct export suite.json --variant CPN0 --format googletest -o fleet_tests\n"
                    "  tinct export nets/manufacturing.tinct -o states.dot",
                    "FILE", "A suite or a net");
    app.add_option("-o,--output", arguments_.output,
                   "For a suite .md, .csv, .itf.json, .svg, .mmd or .puml;\n"
                   "for a net .dot, .graphml, .aut or .json")
        ->type_name("FILE")
        ->required();
    app.add_option("--format", arguments_.format,
                   "markdown, csv, itf, svg, mermaid, plantuml, googletest or pytest;\n"
                   "dot, graphml, aldebaran or json. With googletest and pytest the output\n"
                   "is a folder, and with itf it may be one")
        ->type_name("NAME");
    add_test_choice(app);
    add_oracle_options(app);
    app.add_option("--net", arguments_.other_net, "The suite's net, if it has moved")
        ->type_name("NET");
    add_search_options(app);
}

void Usage::add_report() {
    CLI::App& app = add_command("report", run_report, "Write a web page about a net and its tests",
                                "tinct report nets/trolleys.tinct -o trolleys.html");
    app.add_option("-o,--output", arguments_.output, "The HTML file to write")
        ->type_name("FILE")
        ->required();
    app.add_option("--suite", arguments_.suite, "Show these tests, and not new ones")
        ->type_name("SUITE");
    add_criteria(app, "pairs, or what each level adds");
    add_strategy(app);
    add_count(app, "--max-steps", arguments_.max_steps,
              "The steps in all, where walks make the tests; by default 1000");
    add_show(app, "Show this many groups of deadlocks, and items of a list; by default 10");
    add_positive_count(app, "--runs", arguments_.runs,
                       "Random runs for the net's measures; by default 30");
    add_run_times(app);
    add_search_options(app);
}

} // namespace tinct
