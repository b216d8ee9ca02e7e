#include "cpn/source/atomic_file.hpp"
#include "tools/commands/commands.hpp"
#include "tools/files.hpp"
#include "tools/output/junit.hpp"
#include "tools/output/test_report.hpp"
#include "tools/output/text.hpp"
#include "tools/output_checks.hpp"
#include "tools/staging.hpp"
#include "tools/test_choice.hpp"

#include <fmt/core.h>

namespace tinct {
namespace {

CampaignOptions run_options(const Job& job, std::size_t tests) {
    const Arguments& arguments = job.arguments;
    Console& console = job.console;
    CampaignOptions options{{arguments.adapter}, arguments.jobs};
    options.adapter.timeout = Seconds(arguments.timeout.value_or(options.adapter.timeout.count()));
    options.adapter.patience =
        Seconds(arguments.patience.value_or(options.adapter.patience.count()));
    options.adapter.interrupt = job.search_options().interrupt;
    if (arguments.verbose) {
        options.adapter.on_line = [&console](const std::string& line) {
            console.print_error(line + "\n");
        };
    }
    options.max_failures = arguments.max_failures.value_or(options.max_failures);
    options.shrinking_attempts =
        arguments.shrink.value_or(arguments.steps ? 0 : options.shrinking_attempts);
    options.shrunk_groups = arguments.show;
    options.on_progress = [&console, tests](std::size_t done, std::size_t faulty) {
        if (console.wants_progress()) {
            console.show_progress(fmt::format("running: {} of {} tests, {} not passed",
                                              grouped(done), grouped(tests), grouped(faulty)));
        }
    };
    return options;
}

std::deque<Stage> stage_for_steps(Job& job, const Net& net, const Suite& suite) {
    if (suite.parts.size() != 1) {
        throw InputError(whole(job.arguments.suite),
                         "--steps needs one part of the suite; choose it with --variant");
    }
    std::deque<Stage> stages;
    add_stage(stages, job, net, suite.parts[0]);
    Script script = read_script(make_source("--steps", *job.arguments.steps), stages[0].model);
    stages[0].trials.push_back({"steps", std::move(script)});
    return stages;
}

/// A suite holds what the net allows, so a last step that it forbids is left out.
void save_failures(const RunReport& report, const std::deque<Stage>& stages,
                   const Arguments& arguments) {
    std::vector<SuitePart> parts;
    for (const Stage& stage : stages) {
        TestPaths paths;
        std::vector<std::string> names;
        for (const FaultGroup& group : report.groups) {
            if (report.tests[group.example].stage == &stage) {
                paths.push_back({valid_part(group.shrunk.result.steps, stage.model).walk});
                names.push_back(fmt::format("failure_{}", &group - report.groups.data() + 1));
            }
        }
        if (!paths.empty()) {
            parts.push_back({stage.target.selection, "pairs", "trace"});
            add_tests(parts.back(), stage.model.graph(), paths, names);
        }
    }
    save_suite(std::move(parts), arguments.net, arguments.output);
}

std::string save_results(const RunReport& report, const std::deque<Stage>& stages,
                         const Arguments& arguments) {
    std::string text;
    if (!arguments.junit.empty()) {
        AtomicFile file(arguments.junit);
        write_junit(report, arguments, file);
        file.commit();
        text += fmt::format("Wrote {}.\n", arguments.junit);
    }
    if (!arguments.output.empty() && !report.groups.empty()) {
        save_failures(report, stages, arguments);
        text += fmt::format("Wrote {}.\n", arguments.output);
    }
    return text;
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

ExitStatus run_run(const Arguments& arguments, Console& console) {
    if (arguments.adapter.empty()) {
        throw InputError({}, "the adapter's command is missing",
                         {"it follows '--', as in: tinct run suite.json -- python3 adapter.py"});
    }
    const Suite suite = chosen_tests(arguments.net, arguments);
    const Arguments resolved = with_net_of(suite, arguments);
    Job job(resolved, console);
    for (const std::string& output : {arguments.output, arguments.junit}) {
        check_output(output, job.net);
        check_output(output, {resolved.suite}, "suite");
    }
    check_distinct_outputs(arguments.output, arguments.junit);
    const Net net = tested_net(job);
    warn_if_blind(net, console);
    std::deque<Stage> stages =
        arguments.steps ? stage_for_steps(job, net, suite) : stages_of(job, net, suite);
    const RunReport report = run_stages(stages, run_options(job, test_names(suite).size()));
    for (const std::string& ending : report.bad_endings) {
        console.print_error("tinct: warning: " + ending);
    }
    // The results come first, so that a file which cannot be written does not lose them.
    console.print(arguments.json ? "" : run_text(report, stages, resolved));
    const std::string saved = save_results(report, stages, resolved);
    console.print(arguments.json ? run_json(report, stages, resolved).text() : saved);
    if (!report.groups.empty() || falls_short(report.total_of(stages), job)) {
        return ExitStatus::Finding;
    }
    return report.count(TestVerdict::Passed) == report.tests.size() ? ExitStatus::Done
                                                                    : ExitStatus::Partial;
}

} // namespace tinct
