#include "cpn/text/json_writer.hpp"
#include "testgen/api/commands/run.hpp"
#include "tools/python/native/commands.hpp"
#include "tools/render/test_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace tinct::python {
namespace {

TestSetup test_setup(Job& job) {
    TestSetup setup{job.input(),          {},
                    job.search(),         suite_choices(job),
                    job.texts("observe"), job.texts("own_events")};
    if (job.call.suite) {
        setup.suite = chosen_tests(*job.call.suite, {job.text("variant"), job.texts("tests")});
    }
    if (job.flag("negative")) {
        setup.most_refusals = usual_refusals;
    }
    return setup;
}

TestRunRequest run_request(Job& job) {
    TestRunRequest request{test_setup(job)};
    TestRunOptions& options = request.options;
    options.adapter.function = job.call.adapter;
    options.adapter.patience = Seconds(job.seconds("patience").value());
    options.max_failures = job.count("max_failures").value_or(options.max_failures);
    options.shrinking_attempts = job.count("shrink").value();
    if (!job.options.at("steps").is_null()) {
        request.steps = job.text("steps");
        options.shrinking_attempts = 0;
    }
    return request;
}

/// The keyword arguments that make `run` repeat the steps. A JSON string is a Python string too.
std::string replay_arguments(const TestResult& result, bool names_variant) {
    std::string text = "steps=" + json_string(to_string(result.steps, *result.net.specification));
    if (names_variant && !result.net.selection.variant.empty()) {
        text += ", variant=" + json_string(result.net.selection.variant);
    }
    std::vector<std::string> settings;
    for (const std::string& setting : result.net.sample_settings) {
        const std::size_t sign = setting.find('=');
        settings.push_back(json_string(setting.substr(0, sign)) + ": " +
                           json_string(setting.substr(sign + 1)));
    }
    return settings.empty() ? text
                            : fmt::format("{}, settings={{{}}}", text, fmt::join(settings, ", "));
}

const char* run_verdict(const TestRunResult& result) {
    if (!result.report.groups.empty()) {
        return "failed";
    }
    return result.has_passed() ? "passed" : "inconclusive";
}

} // namespace

void run_command(Job& job) {
    const bool has_suite = job.call.suite != nullptr;
    const TestRunRequest request = run_request(job);
    const TestRunResult result = (has_suite ? run_suite : run_on_line)(request, job.context);
    const ReplayCommand replay = [&](const TestResult& test) {
        return replay_arguments(test, has_suite);
    };

    Json report = json_of(result);
    report["verdict"] = run_verdict(result);
    if (result.report.limit != Limit::None) {
        report["limit"] = to_string(result.report.limit);
    }
    for (std::size_t index = 0; index < result.report.groups.size(); ++index) {
        const TestResult& shrunk = result.report.groups[index].shrunk.result;
        report["causes"][index]["replay"] = replay(shrunk);
        job.add_trace(shrunk.net.net, steps_run_by(shrunk), shrunk.fault.cause);
    }
    job.outcome.json = indented(report);
    job.outcome.text = test_run_text(result, request, replay);
}

} // namespace tinct::python
