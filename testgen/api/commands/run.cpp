#include "testgen/api/commands/run.hpp"

#include "cpn/source/files.hpp"
#include "testgen/api/common/figures_json.hpp"
#include "testgen/execute/runner/online_run.hpp"
#include "testgen/execute/runner/suite_items.hpp"
#include "testgen/execute/runner/test_execution.hpp"
#include "testgen/generate/by_walks.hpp"
#include "testgen/generate/levels/levels.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace tinct {
namespace {

/// All that must be the same for a run to go on with the journal of another.
std::string identity_of(const TestRunRequest& request) {
    const TestSetup& setup = request.setup;
    const Net& net = *setup.input.net;
    std::vector<std::string> texts;
    for (const std::string& file : net.included_files) {
        texts.push_back(read_bytes(file));
    }
    texts.push_back(read_bytes(net.file));
    const Json identity{texts,
                        setup.input.selection.variant,
                        setup.input.selection.settings,
                        test_names(setup.suite.suite),
                        setup.observations,
                        setup.system_events,
                        setup.most_refusals.value_or(0),
                        setup.time_unit.value_or(0),
                        setup.time_tolerance.value_or(0),
                        request.options.adapter.command};
    std::string text = identity.dump(-1, ' ', false, Json::error_handler_t::replace);
    for (const SuitePart& part : setup.suite.suite.parts) {
        text +=
            fmt::format("\n{} {}", part.selection.variant, fmt::join(part.selection.settings, " "));
    }
    return text;
}

std::unique_ptr<Journal> journal_for(const TestRunRequest& request) {
    return request.journal.empty()
               ? nullptr
               : std::make_unique<Journal>(request.journal, identity_of(request));
}

RunReport run_steps(const TestRunRequest& request, const Net& net, const SpecifiedNet& specified,
                    Context& context) {
    const Script script =
        read_script(make_source("--steps", request.steps.value()), *specified.specification);
    TestRun run(net, request.options, nullptr, context);
    TestReport& test =
        run.report.tests.emplace_back(TestReport{"steps", specified.selection.variant});
    run.share_out(1, [&](std::size_t /*task*/, unsigned job) {
        test.result = run_script(test.name, script, specified, run.adapter(job));
        run.retry(test, job);
        if (test.result.verdict == TestVerdict::NotRun) {
            run.note(test.result);
        }
    });
    return run.finish();
}

/// The graph knows the labels that occur elsewhere.
void run_steps_of_suite(const TestRunRequest& request, const Net& net, TestRunResult& result,
                        Context& context) {
    const Suite& suite = request.setup.suite.suite;
    if (suite.parts.size() != 1) {
        throw InputError(whole(request.setup.suite.file),
                         "--steps needs one part of the suite; choose it with --variant");
    }
    add_test_model(*result.test_models, request.setup, net, suite.parts[0], context);
    const TestModel& test_model = result.test_models->front();
    result.report = run_steps(request, net, for_any_script(test_model.specified()), context);
    result.parts = {
        {test_model.target.selection.variant, figures_of(test_model, result.report.tests)}};
}

void run_tests_of_suite(const TestRunRequest& request, const Net& net, TestRunResult& result,
                        Context& context) {
    const std::unique_ptr<Journal> journal = journal_for(request);
    *result.test_models = test_models_of(request.setup, net, context);
    TestRun run(net, request.options, journal.get(), context);
    result.report = run_tests(*result.test_models, run, request.options.jobs);

    std::span<const TestReport> rest = result.report.tests;
    for (const TestModel& test_model : *result.test_models) {
        const std::span<const TestReport> tests = rest.first(test_model.tests.size());
        rest = rest.subspan(tests.size());
        SuiteFigures figures = figures_of(test_model, tests);
        if (needs_walks(test_model.target.criteria)) {
            count_suite_items(test_model, request.setup.suite.suite, tests, figures);
        }
        result.parts.push_back({test_model.target.selection.variant, std::move(figures)});
    }
}

Budget budget_on_line(Budget budget, const TestRunRequest& request, const Context& context) {
    // A long test takes long to shrink, and its states must be kept.
    constexpr std::uint64_t usual_length = 1000;
    if (budget.steps == Budget::unlimited && budget.tests == Budget::unlimited &&
        request.options.max_requests == UINT64_MAX && !context.limits().deadline) {
        budget.steps = usual_steps_of_walked_suite;
    }
    budget.length = budget.length == Budget::unlimited ? usual_length : budget.length;
    return budget;
}

void sum_up(TestRunResult& result, const TestRunRequest& request, const Net& net) {
    result.total = sum_of(result.parts);
    result.lacks_coverage = 100 * static_cast<double>(result.total.covered) <
                            request.least_coverage * static_cast<double>(result.total.items);
    for (const Goal::Case& events : net.system_events) {
        if (events.transition &&
            std::ranges::count(result.own_transitions, events.transition->text) == 0) {
            result.own_transitions.push_back(events.transition->text);
        }
    }
}

Json causes_json(const std::map<std::string, std::vector<std::string>>& causes) {
    Json list = Json::array();
    for (const auto& [cause, tests] : causes) {
        list.push_back({{"cause", cause}, {"tests", tests}});
    }
    return list;
}

Json group_json(const FaultGroup& group, const RunReport& report) {
    const TestReport& example = report.tests[group.example];
    const TestResult& result = group.shrunk.result;
    std::vector<std::string> names;
    for (const std::size_t test : group.tests) {
        names.push_back(report.tests[test].name);
    }
    std::vector<std::string> steps;
    for (const Action& action : result.steps) {
        steps.push_back(to_string(action, *result.net.specification));
    }
    return {{"kind", result.error ? "error" : "failure"},
            {"cause", result.fault.cause},
            {"tests", names},
            {"example", example.name},
            {"variant", example.variant},
            {"steps_before_shrinking", example.result.steps.size()},
            {"steps", steps},
            {"attempts", group.shrunk.attempts},
            {"recurred", group.shrunk.has_recurred},
            {"details", result.fault.details},
            {"standard_error", result.error_output}};
}

} // namespace

std::map<std::string, std::vector<std::string>> TestRunResult::inconclusive_causes() const {
    std::map<std::string, std::vector<std::string>> causes;
    for (const TestReport& test : report.tests) {
        if (test.result.verdict == TestVerdict::Inconclusive) {
            causes[test.result.fault.cause].push_back(test.name);
        }
    }
    return causes;
}

std::map<std::string, std::vector<std::string>> TestRunResult::flaky_causes() const {
    std::map<std::string, std::vector<std::string>> causes;
    for (const TestReport& test : report.tests) {
        if (test.first_attempt) {
            causes[test.first_attempt->fault.cause].push_back(test.name);
        }
    }
    return causes;
}

bool TestRunResult::has_passed() const {
    if (!report.groups.empty() || lacks_coverage) {
        return false;
    }
    const std::size_t passed = report.count(TestVerdict::Passed) + report.count(TestVerdict::Flaky);
    // On line, another test takes the place of one that is given up, unless most are.
    return is_on_line
               ? passed > 0 && 2 * passed >= report.tests.size() && report.stop_reason.empty()
               : passed == report.tests.size();
}

std::size_t TestRunResult::strayed() const {
    return std::ranges::count_if(report.tests,
                                 [](const TestReport& test) { return test.result.has_strayed; });
}

Run steps_run_by(const TestResult& test) {
    return run_of(test.steps, *for_any_script(test.net).specification);
}

std::vector<SuitePart> TestRunResult::failures() const {
    std::vector<SuitePart> suite_parts;
    for (const FaultGroup& first : report.groups) {
        const SpecifiedNet& net = first.shrunk.result.net;
        if (std::ranges::count(suite_parts, net.selection, &SuitePart::selection) > 0) {
            continue;
        }
        std::vector<Run> runs;
        std::vector<std::string> names;
        for (const FaultGroup& group : report.groups) {
            if (const TestResult& result = group.shrunk.result;
                result.net.selection == net.selection) {
                runs.push_back(steps_run_by(result));
                names.push_back(fmt::format("failure_{}", &group - report.groups.data() + 1));
            }
        }
        suite_parts.push_back(part_for_traces(*net.net, net.selection));
        add_tests(suite_parts.back(), *net.net, runs, names);
        for (SuiteTest& test : suite_parts.back().tests) {
            test.ending = Ending::Open; // It ends with its fault, wherever that is.
        }
    }
    return suite_parts;
}

TestRunResult run_suite(const TestRunRequest& request, Context& context) {
    const Net net = tested_net(request.setup);
    warn_if_blind(request.setup, net);
    TestRunResult result{std::make_unique<std::deque<TestModel>>()};
    (request.steps ? run_steps_of_suite : run_tests_of_suite)(request, net, result, context);
    sum_up(result, request, net);
    return result;
}

TestRunResult run_on_line(const TestRunRequest& request, Context& context) {
    const TestSetup& setup = request.setup;
    const Net net = tested_net(setup);
    warn_if_blind(setup, net);
    SuiteChoices choices = setup.choices;
    choices.strategy = Strategy::Walk;
    const SuitePlan plan = plan_suite(setup.input, choices);
    const NetPointer prepared = setup.input.prepare(net, plan.selection);
    require_told_draws(*prepared);

    TestRunResult result{.is_on_line = true};
    if (request.steps) {
        result.report =
            run_steps(request, net, specify_on_demand(plan.selection, prepared), context);
        result.parts = {{plan.selection.variant, {.walks = WalkFigures()}}};
    } else {
        const Target target =
            find_target(net, plan.selection, prepared, plan.criteria, setup.search, context);
        const OnlineOptions options{plan.method.seed,
                                    budget_on_line(plan.method.budget, request, context),
                                    setup.search.max_states};
        const std::unique_ptr<Journal> journal = journal_for(request);
        TestRun run(net, request.options, journal.get(), context);
        auto [report, figures] = test_on_line(target, options, run, context);
        result.report = std::move(report);
        result.parts = {{plan.selection.variant, std::move(figures)}};
    }
    sum_up(result, request, net);
    return result;
}

Json json_of(const TestRunResult& result) {
    const RunReport& run = result.report;
    Json report{{"tests", run.tests.size()},
                {"passed", run.count(TestVerdict::Passed)},
                {"flaky", run.count(TestVerdict::Flaky)},
                {"failed", run.count(TestVerdict::Failed)},
                {"errors", run.count(TestVerdict::Error)},
                {"inconclusive", run.count(TestVerdict::Inconclusive)},
                {"not_run", run.count(TestVerdict::NotRun)},
                {"strayed", result.strayed()},
                {"steps", run.steps()},
                {"requests", run.requests},
                {"shrinking_requests", run.shrinking_requests},
                {"resumed", run.resumed()},
                {"always_preempted", run.always_preempted()},
                {"seconds", run.time.count()},
                {"items", result.total.items},
                {"covered", result.total.covered},
                {"complete", result.total.is_complete()}};
    set_gaps(report, result.total);
    Json& parts = report["parts"] = Json::array();
    for (const auto& [variant, figures] : result.parts) {
        parts.push_back(part_json(figures, variant));
    }
    Json& causes = report["causes"] = Json::array();
    for (const FaultGroup& group : run.groups) {
        causes.push_back(group_json(group, run));
    }
    report["inconclusive_causes"] = causes_json(result.inconclusive_causes());
    report["flaky_causes"] = causes_json(result.flaky_causes());
    return report;
}

} // namespace tinct
