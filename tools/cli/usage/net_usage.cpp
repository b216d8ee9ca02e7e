#include "tools/cli/usage/usage.hpp"

#include "cpn/text/wording.hpp"

namespace tinct {

void Usage::add_trace_files(CLI::App& app, const std::string& which) {
    add_repeatable(app, "-o,--output", arguments_.trace_files, "FILE",
                   "Write " + which +
                       " as a suite (.json, .md, .csv)\n"
                       "or a sequence diagram (.svg, .mmd, .puml). May be repeated");
}

CLI::Option* Usage::add_engine(CLI::App& app, const std::vector<std::string>& names) {
    return app
        .add_option("--engine", arguments_.engine, "The method to use: " + comma_separated(names))
        ->type_name("ENGINE")
        ->check(CLI::IsMember(names).description(""));
}

void Usage::add_run_times(CLI::App& app) {
    const auto add = [&](const char* name, std::optional<double>& time, const char* help) {
        app.add_option(name, time, help)
            ->type_name("TIME")
            ->transform(number_from(0, 1e18, "a time from 0 up"));
    };
    add("--stop-time", arguments_.stop_time, "End a random run at this model time");
    add("--warm-up", arguments_.warm_up, "Measure only from this model time on");
}

void Usage::add_explore() {
    CLI::App& app = add_command("explore", run_explore, "Build the state space and report on it",
                                "tinct explore nets/trolleys.tinct --variant CPN2");
    CLI::Option* count = app.add_flag("--count", arguments_.count_only,
                                      "Only count; keep no graph. The net may be of any size");
    add_engine(app, {"auto", "explicit", "symbolic"})->needs(count);
    app.add_flag("--bounds", arguments_.bounds, "Count symbolically, and give each place's bounds")
        ->needs(count);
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
                   "For large nets. auto: find a deadlock or prove that there is none.\n"
                   "guided or random: only walk")
        ->type_name("STYLE")
        ->check(CLI::IsMember({"auto", "guided", "random"}).description(""))
        ->excludes("--first");
    add_engine(app, {"auto", "explicit", "symbolic", "stubborn", "structural"})
        ->excludes("--first");
    add_count(app, "--seed", arguments_.seed, "For the walks; by default 1")->needs("--search");
    add_trace_files(app, "a finding's trace");
    add_positive_count(app, "--pick", arguments_.pick,
                       "Which finding to write; by default the first")
        ->needs("--output");
    add_search_options(app);
}

void Usage::add_verify() {
    CLI::App& app = add_command("verify", run_verify, "Check the net's properties, or a query",
                                "tinct verify nets/manufacturing.tinct --query 'A<> final'");
    add_repeatable(app, "--query", arguments_.queries, "TEXT",
                   "The name of a property, a formula of CTL, 'ltl: FORMULA', or a bound\n"
                   "such as 'sup: size Queue'. May be repeated");
    app.add_option("--formulas", arguments_.formulas,
                   "Check the formulas in an XML file of the Model Checking Contest")
        ->type_name("FILE");
    add_repeatable(app, "--fairness", arguments_.fairness_statements, "TEXT",
                   "Add a statement such as 'weakly fair process Agent', or with\n"
                   "'none' leave out those of the net. May be repeated");
    add_engine(app, {"auto", "explicit", "symbolic", "stubborn", "structural"});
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
              "End a run after this many steps; without --stop-time 1000");
    app.add_option("--until", arguments_.until, "End a run where this holds")
        ->type_name("CONDITION");
    add_positive_count(app, "--runs", arguments_.runs,
                       "Take the net's measures in this many runs, and estimate how\n"
                       "often they reach --until, which by default is a deadlock");
    add_run_times(app);
    app.add_option("--csv", arguments_.csv, "Write the measures to this file")
        ->type_name("FILE")
        ->needs("--runs");
    app.add_option("--replay", arguments_.suite, "Follow the test of this suite")
        ->type_name("SUITE")
        ->excludes("--runs", "--until", "--max-steps", "--stop-time", "--warm-up");
    add_repeatable(app, "--test", arguments_.tests, "NAME", "Which test, if the suite has several")
        ->needs("--replay");
    app.add_flag("--interactive", arguments_.interactive,
                 "Give a prompt, also with --seed or after --replay")
        ->excludes("--runs", "--until", "--max-steps", "--stop-time", "--warm-up", "--json");
    add_trace_files(app, "the run");
    add_search_options(app);
    app.remove_option(app.get_option("--max-states"));
    app.remove_option(app.get_option("--clock"));
}

void Usage::add_waits() {
    CLI::App& app =
        add_command("waits", run_waits, "Find agents that wait for each other in a circle",
                    "tinct waits nets/cell_tasks.tinct --variant Assigned -o test.json");
    CLI::Option* only =
        app.add_flag("--static", arguments_.static_only, "List the cycles, and do not search");
    add_count(app, "--max-cycles", arguments_.max_cycles, "Of each sort; by default 100");
    add_show(app, "Show this many cycles of each analysis; by default 10");
    add_trace_files(app, "a confirmed cycle's trace");
    only->excludes("--output");
    add_positive_count(app, "--pick", arguments_.pick,
                       "Which cycle to write; by default the first confirmed")
        ->needs("--output");
    add_search_options(app);
}

void Usage::add_play() {
    CLI::App& app = add_command("play", run_play, "Play the agents' tasks against the clock",
                                "tinct play nets/cell_tasks.tinct --variant Assigned\n"
                                "  tinct play nets/cell_tasks.tinct --runs 100000 --starts normal");
    add_positive_count(app, "--requirement", arguments_.requirement,
                       "Which circular wait; by default the first", 1e9);
    add_positive_count(app, "--runs", arguments_.runs,
                       "Start all agents at random, this many times")
        ->excludes("--requirement");
    app.add_option("--starts", arguments_.starts,
                   "uniform[:FROM,TO], normal[:MEAN,DEVIATION] or exponential[:RATE]")
        ->type_name("DISTRIBUTION")
        ->needs("--runs");
    add_count(app, "--seed", arguments_.seed, "By default 1")->needs("--runs");
    add_search_options(app);
    for (const char* unused : {"--max-states", "--max-memory", "--threads"}) {
        app.remove_option(app.get_option(unused));
    }
}

void Usage::add_convert() {
    CLI::App& app =
        add_command("convert", run_convert, "Write a net in another format, or draw it",
                    "tinct convert nets/manufacturing.tinct -o manufacturing.cpn\n"
                    "  tinct convert nets/auction.tinct --diagram activity -o auction.svg");
    app.add_option("-o,--output", arguments_.output,
                   "A .tinct or .cpn file, the unfolding as .pnml, or a drawing: .svg or .dot")
        ->type_name("FILE")
        ->required();
    app.add_option("--diagram", arguments_.diagram,
                   "Draw the agents as a state or an activity diagram")
        ->type_name("KIND")
        ->check(CLI::IsMember({"state", "activity"}).description(""));
    add_limits(app);
}

} // namespace tinct
