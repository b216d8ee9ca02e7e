#include "tools/cli/usage/usage.hpp"

namespace tinct {

void Usage::add_test_choice(CLI::App& app) {
    add_repeatable(app, "--test", arguments_.tests, "NAME", "Take only this test");
    add_repeatable(app, "--filter", arguments_.filters, "PATTERN",
                   "Take only the tests whose names match, as in 'CPN1_*'");
    app.add_option("--shard", arguments_.shard, "Take only the Kth of every N tests")
        ->type_name("K/N");
}

void Usage::add_oracle_options(CLI::App& app) {
    add_repeatable(app, "--observe", arguments_.observations, "WHAT",
                   "Also compare this place, or 'Name = expression'");
    CLI::Option* negative = app.add_flag("--negative", arguments_.negative,
                                         "Also ask for events that the system must refuse");
    add_count(app, "--max-refusals", arguments_.max_refusals,
              "The most of those in one marking; by default 32")
        ->needs(negative);
}

void Usage::add_adapter_options(CLI::App& app) {
    app.add_option("-j,--jobs", arguments_.jobs, "Run this many adapters side by side")
        ->type_name("N")
        ->transform(number_from(1, 256, "a number from 1 to 256"))
        ->group("Adapter");
    app.add_option("--timeout", arguments_.timeout, "For each answer; by default 10")
        ->type_name("SECONDS")
        ->transform(number_from(1e-3, 1e6, "a positive number of seconds"))
        ->group("Adapter");
    app.add_option("--patience", arguments_.patience,
                   "For an event of the system's own; by default 1")
        ->type_name("SECONDS")
        ->transform(number_from(0, 1e6, "a number of seconds"))
        ->group("Adapter");
    app.add_flag("--verbose", arguments_.verbose, "Show each request and answer")->group("Adapter");
}

void Usage::add_run() {
    CLI::App& app =
        add_command("run", run_run, "Run a suite against a real system, whose adapter follows '--'",
                    "tinct run suite.json --junit results.xml -- build/fleet_adapter", "SUITE",
                    "The suite's file");
    app.add_option("--net", arguments_.other_net, "The suite's net, if it has moved")
        ->type_name("NET");
    add_test_choice(app);
    add_oracle_options(app);
    add_repeatable(app, "--system", arguments_.system_events, "EVENTS",
                   "These are the system's own too, as in 'Park, Charge'");
    app.add_option("--steps", arguments_.steps, "Run just these, as a failure's report gives them")
        ->type_name("STEPS")
        ->excludes("--negative", "--shard");
    add_criteria(app, "the suite's own");
    app.add_option("--min-coverage", arguments_.min_coverage, "Exit with 1 if less is achieved")
        ->type_name("PERCENT")
        ->transform(number_from(0, 100, "a number from 0 to 100"))
        ->excludes("--steps");
    app.add_option("--junit", arguments_.junit, "Write the results as JUnit XML")
        ->type_name("FILE");
    app.add_option("-o,--output", arguments_.output, "Write the shrunk failures as a suite")
        ->type_name("SUITE");
    add_positive_count(app, "--max-failures", arguments_.max_failures, "Stop after this many");
    add_count(app, "--shrink", arguments_.shrink,
              "The most attempts for each cause; by default 1000");
    add_show(app, "Shrink and show this many causes; by default 10");
    add_adapter_options(app);
    add_search_options(app);
}

void Usage::add_mutate() {
    CLI::App& app =
        add_command("mutate", run_mutate, "Score a suite against faulty copies of its net",
                    "tinct mutate nets/trolleys.tinct suite.json --variant CPN0 --negative");
    app.add_option("SUITE", arguments_.suite, "The suite's file")->required()->type_name("");
    add_test_choice(app);
    add_oracle_options(app);
    app.add_option("--min-score", arguments_.min_score, "Exit with 1 below this score")
        ->type_name("PERCENT")
        ->transform(number_from(0, 100, "a number from 0 to 100"));
    add_show(app, "List this many survivors of each sort; by default 10");
    add_search_options(app);
}

} // namespace tinct
