#include "cpn/formats/load.hpp"
#include "cpn/source/atomic_file.hpp"
#include "testgen/api/commands/survey_run.hpp"
#include "testgen/execute/adapter/command_files.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/files.hpp"
#include "tools/cli/inputs.hpp"
#include "tools/cli/replay_command.hpp"
#include "tools/render/html/page.hpp"
#include "tools/render/junit.hpp"
#include "tools/render/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace tinct {
namespace {

bool is_on_line(const Arguments& arguments) {
    return arguments.suite.empty();
}

/// Each option comes with whether it is given.
void refuse_options(std::initializer_list<std::pair<const char*, bool>> options,
                    std::string_view cause, const std::string& hint) {
    for (const auto& [name, is_given] : options) {
        if (is_given) {
            throw InputError({}, fmt::format("{} {}", name, cause), {hint});
        }
    }
}

void refuse_options_of_suites(const Arguments& arguments) {
    const std::string_view cause = "is for a suite, and this is a net";
    refuse_options({{"--net", !arguments.other_net.empty()},
                    {"--test", !arguments.tests.empty()},
                    {"--filter", !arguments.filters.empty()}},
                   cause, "'tinct generate' writes a suite");
    refuse_options({{"--jobs", arguments.jobs > 1}, {"--shard", !arguments.shard.empty()}}, cause,
                   "start several on-line runs, each with its own --seed");
    refuse_options({{"--negative", arguments.negative}}, cause,
                   "an on-line run for 'conditions' asks for refusals anyway");
}

void refuse_online_options(const Arguments& arguments) {
    refuse_options({{"--max-steps", arguments.max_steps.has_value()},
                    {"--max-tests", arguments.max_tests.has_value()},
                    {"--max-length", arguments.max_length.has_value()},
                    {"--seed", arguments.seed.has_value()}},
                   "is for an on-line run of a net, and this is a suite",
                   "--max-requests bounds the run of a suite");
}

TestRunOptions run_options(const Job& job) {
    const Arguments& arguments = job.arguments;
    Console& console = job.console;
    TestRunOptions options{{arguments.adapter}, arguments.jobs};
    options.adapter.timeout = Seconds(arguments.timeout.value_or(options.adapter.timeout.count()));
    options.adapter.patience =
        Seconds(arguments.patience.value_or(options.adapter.patience.count()));
    if (arguments.reset_timeout) {
        options.adapter.reset_timeout = Seconds(*arguments.reset_timeout);
    }
    if (arguments.verbose) {
        options.adapter.log_line = [&console](const std::string& line) {
            console.print_error(line + "\n");
        };
    }
    options.max_failures =
        arguments.max_failures.value_or(is_on_line(arguments) ? 1 : options.max_failures);
    options.max_requests = arguments.max_requests.value_or(options.max_requests);
    options.retries = arguments.retries;
    options.shrinking_attempts =
        arguments.shrink.value_or(arguments.steps ? 0 : options.shrinking_attempts);
    options.shrunk_groups = arguments.show;
    return options;
}

void claim_results(Job& job, const Suite& suite) {
    const Arguments& arguments = job.arguments;
    if (!is_on_line(arguments)) {
        job.outputs.protect_suite(suite, arguments.suite);
    }
    for (const std::string& file : files_named_by(arguments.adapter)) {
        job.outputs.protect(file, "adapter, or a file in its command");
    }
    job.outputs.claim(arguments.output);
    job.outputs.claim(arguments.junit);
    job.outputs.claim(arguments.report);
    job.outputs.claim(arguments.resume);
}

std::string page_of_run(const Job& job, const RunResults& results) {
    SurveyResult content = survey_of_run(results.run, job.input, job.context);
    return page_within_limits(*job.input.net, job.title(content.selection), content, &results,
                              job.context);
}

/// A run that stops at its failures has its verdict, and must not leave an older one standing. So
/// only a limit makes these files partial.
std::string save_results(const Job& job, const TestRunResult& result, const ReplayCommand& replay) {
    const RunReport& report = result.report;
    const Arguments& arguments = job.arguments;
    const bool is_cut_short = report.limit != Limit::None || report.are_requests_spent;
    const bool is_partial = is_cut_short && !report.stop_reason.empty();
    std::string text;
    if (!arguments.junit.empty()) {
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
    if (!arguments.report.empty()) {
        const std::string page = page_of_run(job, {result, replay, arguments.show, is_partial});
        text += fmt::format("Wrote {}.\n", save_text(job, page, arguments.report, is_partial));
    }
    return text;
}

/// Only the program knows the command that repeats a failure.
Json json_with_replays(const TestRunResult& result, const ReplayCommand& replay) {
    Json report = json_of(result);
    for (std::size_t index = 0; index < result.report.groups.size(); ++index) {
        report["causes"][index]["replay"] = replay(result.report.groups[index].shrunk.result);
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
    const std::size_t passed = report.count(TestVerdict::Passed) + report.count(TestVerdict::Flaky);
    // On line, another test takes the place of one that is given up, unless most are.
    const bool is_done =
        is_on_line(job.arguments)
            ? passed > 0 && 2 * passed >= report.tests.size() && report.stop_reason.empty()
            : passed == report.tests.size();
    return is_done ? ExitStatus::Done : ExitStatus::Partial;
}

} // namespace

ExitStatus run_run(const Arguments& arguments, Console& console, Context& context) {
    if (arguments.adapter.empty()) {
        throw InputError({}, "the adapter's command is missing",
                         {"it follows '--', as in: tinct run suite.json -- python3 adapter.py"});
    }
    const bool has_suite = !is_net_file(arguments.net);
    (has_suite ? refuse_online_options : refuse_options_of_suites)(arguments);
    SuiteInput chosen = has_suite ? read_chosen_tests(arguments.net, arguments) : SuiteInput();
    const Arguments resolved = has_suite ? with_net_of(chosen, arguments) : arguments;
    Job job(resolved, console, context);
    claim_results(job, chosen.suite);
    const TestRunRequest request{test_setup_of(job, std::move(chosen)), run_options(job),
                                 arguments.steps, arguments.min_coverage, arguments.resume};
    const TestRunResult result =
        has_suite ? run_suite(request, context) : run_on_line(request, context);

    for (const std::string& ending : result.report.bad_endings) {
        console.print_error("tinct: warning: " + ending);
    }
    const ReplayCommand replay = [&](const TestResult& test) {
        return replay_command(test, resolved);
    };
    // The results come first, so that a file which cannot be written does not lose them.
    console.print(arguments.json ? "" : test_run_text(result, request, replay));
    const std::string saved = save_results(job, result, replay);
    console.print(arguments.json ? indented(json_with_replays(result, replay)) : saved);
    return conclude_run(job, result);
}

} // namespace tinct
