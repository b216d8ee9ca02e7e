#include "tools/usage/usage.hpp"

namespace tinct {

void Usage::add_trace_files(CLI::App& app, const std::string& which) {
    add_repeatable(app, "-o,--output", arguments_.trace_files, "FILE",
                   "Write " + which +
                       " as a suite (.json, .md, .csv)\n"
                       "or a sequence diagram (.svg, .mmd, .puml). May be repeated");
}

void Usage::add_explore() {
    CLI::App& app = add_command("explore", run_explore, "Build the state space and report on it",
                                "tinct explore nets/trolleys.tinct --variant CPN2");
    CLI::Option* count =
        app.add_flag("--count", arguments_.count_only, "Only count; keep no graph");
    app.add_flag("--fairness", arguments_.fairness, "Report fairness, however large the graph")
        ->excludes(count);
    add_search_options(app);
}

void Usage::add_deadlocks() {
    CLI::App& app = add_command("deadlocks", run_deadlocks,
                                "Find and explain deadlocks, partial ones and livelocks",
                                "tinct deadlocks nets/manufacturing.tinct --variant Assigned");
    add_show(app, "Show this many groups; by default 10");
    app.add_flag("--first", arguments_.first, "Stop at the nearest deadlock, and keep no graph");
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

void Usage::add_verify() {
    CLI::App& app = add_command("verify", run_verify, "Check the net's properties, or a query",
                                "tinct verify nets/manufacturing.tinct --query 'A<> final'");
    add_repeatable(app, "--query", arguments_.queries, "TEXT",
                   "A formula, or the name of a property. May be repeated");
    add_trace_files(app, "the first counterexample");
    add_search_options(app);
}

void Usage::add_simulate() {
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
    add_repeatable(app, "--test", arguments_.tests, "NAME", "Which test, if the suite has several")
        ->needs("--replay");
    app.add_flag("--interactive", arguments_.interactive,
                 "Give a prompt, also with --seed or after --replay")
        ->excludes("--runs", "--until", "--max-steps", "--json");
    add_trace_files(app, "the run");
    add_search_options(app);
    app.remove_option(app.get_option("--max-states"));
}

void Usage::add_convert() {
    add_command("convert", run_convert, "Write a net as a .tinct or a .cpn file",
                "tinct convert nets/manufacturing.tinct -o manufacturing.cpn")
        .add_option("-o,--output", arguments_.output, "The file to write")
        ->type_name("FILE")
        ->required();
}

} // namespace tinct
