#include "tools/render/test_report.hpp"

#include "tools/render/suite_output.hpp"
#include "tools/render/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

std::string error_output_text(std::string_view output) {
    std::string text = output.empty() ? "" : "  the adapter's standard error:\n";
    while (!output.empty()) {
        text += "    " + shortened(output) + "\n";
        output.remove_prefix(std::min(output.find('\n'), output.size() - 1) + 1);
    }
    return text;
}

std::string shrinking_text(const FaultGroup& group, const TestReport& example) {
    const std::size_t before = example.result.steps.size();
    const std::size_t after = group.shrunk.result.steps.size();
    if (before == 0) {
        return "before its first step";
    }
    if (after < before) {
        return fmt::format("shrunk from {} to {}", counted(before, "step"), grouped(after));
    }
    if (group.shrunk.attempts == 0) {
        return "at step " + grouped(before);
    }
    return fmt::format("at step {}; {}", grouped(before),
                       group.shrunk.has_recurred ? "no shorter run was found"
                                                 : "it did not happen again when repeated");
}

std::string group_text(const FaultGroup& group, const RunReport& report,
                       const ReplayCommand& replay) {
    const TestReport& example = report.tests[group.example];
    const TestResult& result = group.shrunk.result;
    return fmt::format("{} in {}: {}\n  {}, {}\n{}\n", result.error ? "ERROR" : "FAILED",
                       counted(group.tests.size(), "test"), result.fault.cause, example.test->name,
                       shrinking_text(group, example),
                       fault_text(result, *example.test_model, replay));
}

std::string achieved_text(const TestRunResult& result) {
    std::string text;
    for (const auto& [variant, figures] : result.parts) {
        text += (variant.empty() ? "" : variant + ": ") + figures_text(figures);
    }
    text += gaps_text(result.parts, GapsOf::Run);
    if (const std::size_t strayed = result.strayed()) {
        text += fmt::format("The system chose another way in {}, and was steered from there.\n",
                            counted(strayed, "test"));
    }
    return text;
}

std::string verdicts_text(const RunReport& report) {
    std::vector<std::string> counts;
    for (const auto& [verdict, words] : {std::pair(TestVerdict::Passed, "passed"),
                                         {TestVerdict::Failed, "failed"},
                                         {TestVerdict::Error, "ended in an error"},
                                         {TestVerdict::Inconclusive, "inconclusive"},
                                         {TestVerdict::NotRun, "not run"}}) {
        if (const std::size_t count = report.count(verdict); count > 0 || counts.empty()) {
            counts.push_back(grouped(count) + " " + words);
        }
    }
    return fmt::format("{}: {}. {} in {:.1f} s.\n", counted(report.tests.size(), "test"),
                       comma_separated(counts), counted(report.steps(), "step"),
                       report.time.count());
}

} // namespace

std::string fault_text(const TestResult& result, const TestModel& test_model,
                       const ReplayCommand& replay) {
    Table steps("rl");
    for (std::size_t index = 0; index < result.steps.size(); ++index) {
        steps.add(
            {std::to_string(index + 1), to_string(result.steps[index], test_model.specification)});
    }
    std::string text = steps.text("    ");
    for (const std::string& line : result.fault.details) {
        text += "  " + line + "\n";
    }
    return text + error_output_text(result.error_output) +
           "  replay: " + replay(result.steps, test_model) + "\n";
}

std::string test_run_text(const TestRunResult& result, const TestRunRequest& request,
                          const ReplayCommand& replay) {
    const RunReport& report = result.report;
    std::string text;
    const std::size_t shown = std::min(report.groups.size(), request.options.shrunk_groups);
    for (const FaultGroup& group : std::span(report.groups).first(shown)) {
        text += group_text(group, report, replay);
    }
    if (shown < report.groups.size()) {
        text += fmt::format("And {} more; --show N shrinks and shows N.\n\n",
                            grouped(report.groups.size() - shown));
    }
    for (const auto& [cause, tests] : result.inconclusive_causes()) {
        text += fmt::format("INCONCLUSIVE in {}: {}.\n", counted(tests.size(), "test"), cause);
    }
    if (!report.stop_reason.empty()) {
        text += fmt::format("PARTIAL: {}.\n", report.stop_reason);
    }
    return text + (request.steps ? "" : achieved_text(result)) + verdicts_text(report);
}

} // namespace tinct
