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
    const auto add_seconds = [&](const char* name, std::optional<double>& value, double least,
                                 const char* help) {
        app.add_option(name, value, help)
            ->type_name("SECONDS")
            ->transform(number_from(least, 1e6, "a positive number of seconds"))
            ->group("Adapter");
    };
    add_seconds("--timeout", arguments_.timeout, 1e-3, "For each answer; by default 10");
    add_seconds("--reset-timeout", arguments_.reset_timeout, 1e-3,
                "For the answer to a reset; by default the same");
    add_seconds("--time-unit", arguments_.time_unit, 1e-9, "What one unit of model time takes");
    add_seconds("--time-tolerance", arguments_.time_tolerance, 1e-9,
                "How early or late an event may then be");
    app.add_option("--patience", arguments_.patience,
                   "For an event of the system's own; by default 1")
        ->type_name("SECONDS")
        ->transform(number_from(0, 1e6, "a number of seconds"))
        ->group("Adapter");
    add_positive_count(app, "--max-requests", arguments_.max_requests,
                       "The most requests in all, with resets, retries and shrinking")
        ->group("Adapter");
    app.add_option("--retries", arguments_.retries,
                   "Try a failed test again; a pass makes it flaky")
        ->type_name("N")
        ->transform(number_from(0, 1000, "a number from 0 to 1000"))
        ->group("Adapter");
    app.add_flag("--verbose", arguments_.verbose, "Show each request and answer")->group("Adapter");
}

void Usage::add_online_options(CLI::App& app) {
    for (CLI::Option* option :
         {add_positive_count(app, "--max-steps", arguments_.max_steps,
                             "The steps in all; 5000 if nothing else ends the run"),
          add_positive_count(app, "--max-tests", arguments_.max_tests, "The most tests"),
          add_positive_count(app, "--max-length", arguments_.max_length,
                             "The most steps in one test; by default 1000"),
          add_count(app, "--seed", arguments_.seed, "For its choices; by default 1")}) {
        option->group("On line")->excludes("--steps");
    }
}

void Usage::add_run() {
    CLI::App& app =
        add_command("run", run_run, "Test a real system, whose adapter follows '--'",
                    "tinct run suite.json --junit results.xml -- build/fleet_adapter\n"
                    "  tinct run nets/trolleys.tinct --max-steps 1000 -- build/fleet_adapter",
                    "FILE", "A suite, or a net for an on-line run");
    app.add_option("--net", arguments_.other_net, "The suite's net, if it has moved")
        ->type_name("NET");
    add_test_choice(app);
    add_oracle_options(app);
    add_repeatable(app, "--system", arguments_.system_events, "EVENTS",
                   "These are the system's own too, as in 'Park, Charge'");
    app.add_option("--steps", arguments_.steps, "Run just these, as a failure's report gives them")
        ->type_name("STEPS")
        ->excludes("--negative", "--shard");
    add_criteria(app, "the suite's own, or on line conditions");
    app.add_option("--min-coverage", arguments_.min_coverage, "Exit with 1 if less is achieved")
        ->type_name("PERCENT")
        ->transform(number_from(0, 100, "a number from 0 to 100"))
        ->excludes("--steps");
    app.add_option("--junit", arguments_.junit, "Write the results as JUnit XML")
        ->type_name("FILE");
    app.add_option("--report", arguments_.report, "Write the results as a web page")
        ->type_name("FILE");
    app.add_option("-o,--output", arguments_.output, "Write the shrunk failures as a suite")
        ->type_name("SUITE");
    add_positive_count(app, "--max-failures", arguments_.max_failures,
                       "Stop after this many; on line by default 1");
    add_count(app, "--shrink", arguments_.shrink,
              "The most attempts for each cause; by default 1000");
    add_show(app, "Shrink and show this many causes; by default 10");
    app.add_option("--resume", arguments_.resume,
                   "Note each finished test here, and go on from there if the file exists")
        ->type_name("FILE")
        ->excludes("--steps");
    add_online_options(app);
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
