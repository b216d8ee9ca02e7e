#include "cpn/source/atomic_file.hpp"
#include "testgen/api/common/json.hpp"
#include "testgen/execute/adapter/command_files.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/files.hpp"
#include "tools/cli/inputs.hpp"
#include "tools/cli/staging.hpp"
#include "tools/render/junit.hpp"
#include "tools/render/limit_output.hpp"
#include "tools/render/test_report.hpp"
#include "tools/render/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace tinct {
namespace {

TestRunOptions run_options(const Job& job) {
    const Arguments& arguments = job.arguments;
    Console& console = job.console;
    TestRunOptions options{{arguments.adapter}, arguments.jobs};
    options.adapter.timeout = Seconds(arguments.timeout.value_or(options.adapter.timeout.count()));
    options.adapter.patience =
        Seconds(arguments.patience.value_or(options.adapter.patience.count()));
    if (arguments.verbose) {
        options.adapter.on_line = [&console](const std::string& line) {
            console.print_error(line + "\n");
        };
    }
    options.max_failures = arguments.max_failures.value_or(options.max_failures);
    options.shrinking_attempts =
        arguments.shrink.value_or(arguments.steps ? 0 : options.shrinking_attempts);
    options.shrunk_groups = arguments.show;
    return options;
}

std::deque<TestModel> test_model_for_steps(Job& job, const Net& net, const Suite& suite) {
    if (suite.parts.size() != 1) {
        throw InputError(whole(job.arguments.suite),
                         "--steps needs one part of the suite; choose it with --variant");
    }
    std::deque<TestModel> test_models;
    add_test_model(test_models, job, net, suite.parts[0]);
    Script script =
        read_script(make_source("--steps", *job.arguments.steps), test_models[0].specification);
    test_models[0].tests.push_back({"steps", std::move(script)});
    return test_models;
}

/// A suite holds what the net allows, so a last step that it forbids is left out.
std::vector<SuitePart> failures_of(const RunReport& report,
                                   const std::deque<TestModel>& test_models) {
    std::vector<SuitePart> parts;
    for (const TestModel& test_model : test_models) {
        TestPaths paths;
        std::vector<std::string> names;
        for (const FaultGroup& group : report.groups) {
            if (report.tests[group.example].test_model == &test_model) {
                paths.push_back(
                    {valid_part(group.shrunk.result.steps, test_model.specification).walk});
                names.push_back(fmt::format("failure_{}", &group - report.groups.data() + 1));
            }
        }
        if (!paths.empty()) {
            parts.push_back({test_model.target.selection, "pairs", "trace"});
            add_tests(parts.back(), test_model.graph, paths, names);
        }
    }
    return parts;
}

/// A run that stops at its failures has its verdict, and must not leave an older one standing. So
/// only an interrupt makes these files partial.
std::string save_results(const Job& job, const RunReport& report,
                         const std::deque<TestModel>& test_models) {
    const Arguments& arguments = job.arguments;
    const bool is_interrupted = *job.context.limits().interrupt;
    std::string text;
    if (!arguments.junit.empty()) {
        const bool is_partial = is_interrupted && report.count(TestVerdict::NotRun) > 0;
        const std::string output = job.outputs.file_for(arguments.junit, is_partial);
        AtomicFile file(output);
        write_junit(report, arguments, is_partial, file);
        file.commit();
        text += fmt::format("Wrote {}.\n", output);
    }
    if (!arguments.output.empty() && !report.groups.empty()) {
        text += fmt::format("Wrote {}.\n", save_suite(job, failures_of(report, test_models),
                                                      arguments.output, is_interrupted));
    }
    return text;
}

void claim_results(Job& job, const Suite& suite) {
    const Arguments& arguments = job.arguments;
    job.outputs.protect_suite(suite, arguments.suite);
    for (const std::string& file : files_named_by(arguments.adapter)) {
        job.outputs.protect(file, "adapter, or a file in its command");
    }
    job.outputs.claim(arguments.output);
    job.outputs.claim(arguments.junit);
}

bool falls_short(const SuiteFigures& total, const Job& job) {
    const double least = job.arguments.min_coverage;
    const bool is_short =
        100 * static_cast<double>(total.covered) < least * static_cast<double>(total.items);
    if (is_short) {
        job.console.print_error(fmt::format("The coverage of {} is below {}%.\n",
                                            percentage(total.covered, total.items), least));
    }
    return is_short;
}

} // namespace

ExitStatus run_run(const Arguments& arguments, Console& console, Context& context) {
    if (arguments.adapter.empty()) {
        throw InputError({}, "the adapter's command is missing",
                         {"it follows '--', as in: tinct run suite.json -- python3 adapter.py"});
    }
    const SuiteInput chosen = read_chosen_tests(arguments.net, arguments);
    const Suite& suite = chosen.suite;
    const Arguments resolved = with_net_of(chosen, arguments);
    Job job(resolved, console, context);
    claim_results(job, suite);
    const Net net = tested_net(job);
    warn_if_blind(net, console);
    std::deque<TestModel> test_models =
        arguments.steps ? test_model_for_steps(job, net, suite) : test_models_of(job, net, suite);
    const RunReport report = run_tests(test_models, run_options(job), job.context);
    for (const std::string& ending : report.bad_endings) {
        console.print_error("tinct: warning: " + ending);
    }
    // The results come first, so that a file which cannot be written does not lose them.
    console.print(arguments.json ? "" : run_text(report, test_models, resolved));
    const std::string saved = save_results(job, report, test_models);
    console.print(arguments.json ? indented(run_json(report, test_models, resolved)) : saved);
    if (!report.groups.empty() || falls_short(report.total_of(test_models), job)) {
        return ExitStatus::Finding;
    }
    return report.count(TestVerdict::Passed) == report.tests.size() ? ExitStatus::Done
                                                                    : ExitStatus::Partial;
}

} // namespace tinct
