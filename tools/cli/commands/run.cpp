#include "cpn/source/atomic_file.hpp"
#include "testgen/execute/adapter/command_files.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/files.hpp"
#include "tools/cli/inputs.hpp"
#include "tools/cli/replay_command.hpp"
#include "tools/render/junit.hpp"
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

void claim_results(Job& job, const Suite& suite) {
    const Arguments& arguments = job.arguments;
    job.outputs.protect_suite(suite, arguments.suite);
    for (const std::string& file : files_named_by(arguments.adapter)) {
        job.outputs.protect(file, "adapter, or a file in its command");
    }
    job.outputs.claim(arguments.output);
    job.outputs.claim(arguments.junit);
}

/// A run that stops at its failures has its verdict, and must not leave an older one standing. So
/// only a limit makes these files partial.
std::string save_results(const Job& job, const TestRunResult& result, const ReplayCommand& replay) {
    const RunReport& report = result.report;
    const Arguments& arguments = job.arguments;
    const bool is_cut_short = report.limit != Limit::None;
    std::string text;
    if (!arguments.junit.empty()) {
        const bool is_partial = is_cut_short && report.count(TestVerdict::NotRun) > 0;
        const std::string output = job.outputs.file_for(arguments.junit, is_partial);
        AtomicFile file(output);
        write_junit(report, arguments.net, replay, is_partial, file);
        file.commit();
        text += fmt::format("Wrote {}.\n", output);
    }
    if (!arguments.output.empty() && !report.groups.empty()) {
        text += fmt::format("Wrote {}.\n",
                            save_suite(job, result.failures(), arguments.output, is_cut_short));
    }
    return text;
}

/// Only the program knows the command that repeats a failure.
Json json_with_replays(const TestRunResult& result, const ReplayCommand& replay) {
    Json report = json_of(result);
    for (std::size_t index = 0; index < result.report.groups.size(); ++index) {
        const FaultGroup& group = result.report.groups[index];
        const TestModel& test_model = *result.report.tests[group.example].test_model;
        report["causes"][index]["replay"] = replay(group.shrunk.result.steps, test_model);
    }
    return report;
}

ExitStatus conclude_run(const Job& job, const TestRunResult& result) {
    const RunReport& report = result.report;
    if (!report.groups.empty()) {
        return ExitStatus::Finding;
    }
    if (result.lacks_coverage) {
        job.console.print_error(fmt::format("The coverage of {} is below {}%.\n",
                                            percentage(result.total.covered, result.total.items),
                                            job.arguments.min_coverage));
        return ExitStatus::Finding;
    }
    return report.count(TestVerdict::Passed) == report.tests.size() ? ExitStatus::Done
                                                                    : ExitStatus::Partial;
}

} // namespace

ExitStatus run_run(const Arguments& arguments, Console& console, Context& context) {
    if (arguments.adapter.empty()) {
        throw InputError({}, "the adapter's command is missing",
                         {"it follows '--', as in: tinct run suite.json -- python3 adapter.py"});
    }
    SuiteInput chosen = read_chosen_tests(arguments.net, arguments);
    const Arguments resolved = with_net_of(chosen, arguments);
    Job job(resolved, console, context);
    claim_results(job, chosen.suite);
    const TestRunRequest request{test_setup_of(job, std::move(chosen)), run_options(job),
                                 arguments.steps, arguments.min_coverage};
    const TestRunResult result = run_suite(request, context);

    for (const std::string& ending : result.report.bad_endings) {
        console.print_error("tinct: warning: " + ending);
    }
    const ReplayCommand replay = [&](const Script& steps, const TestModel& test_model) {
        return replay_command(steps, test_model, resolved);
    };
    // The results come first, so that a file which cannot be written does not lose them.
    console.print(arguments.json ? "" : test_run_text(result, request, replay));
    const std::string saved = save_results(job, result, replay);
    console.print(arguments.json ? indented(json_with_replays(result, replay)) : saved);
    return conclude_run(job, result);
}

} // namespace tinct
