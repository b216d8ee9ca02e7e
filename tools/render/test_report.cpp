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
    if (!group.shrunk.result.net.sample_settings.empty()) {
        return fmt::format("at step {}; its values were shrunk", grouped(before));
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
                       counted(group.tests.size(), "test"), result.fault.cause, example.name,
                       shrinking_text(group, example), fault_text(result, replay));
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

std::string preemption_text(const TestRunResult& result) {
    const std::size_t requests = result.report.always_preempted();
    if (requests == 0) {
        return {};
    }
    const std::vector<std::string>& own = result.own_transitions;
    return fmt::format("The system took an event of its own first at each of the {} where the net "
                       "allows both.\nIf it always does, say so in the net: give {} 'priority "
                       "P_HIGH'.\n",
                       counted(requests, "request"),
                       own.empty() ? "those transitions" : comma_separated(own));
}

std::string requests_text(const RunReport& report) {
    std::string text;
    if (const std::size_t resumed = report.resumed()) {
        text = fmt::format("{} had passed in an earlier run.\n", counted(resumed, "test"));
    }
    text += fmt::format("The adapter got {} in all", counted(report.requests, "request"));
    if (report.shrinking_requests > 0) {
        text += fmt::format(", {} of them for shrinking", grouped(report.shrinking_requests));
    }
    return text + (report.are_requests_spent ? ", which is the limit.\n" : ".\n");
}

std::string verdicts_text(const RunReport& report) {
    std::vector<std::string> counts;
    for (const TestVerdict verdict :
         {TestVerdict::Passed, TestVerdict::Flaky, TestVerdict::Failed, TestVerdict::Error,
          TestVerdict::Inconclusive, TestVerdict::NotRun}) {
        if (const std::size_t count = report.count(verdict); count > 0 || counts.empty()) {
            counts.push_back(fmt::format("{} {}", grouped(count), test_verdict_text(verdict)));
        }
    }
    return fmt::format("{}: {}. {} in {:.1f} s.\n", counted(report.tests.size(), "test"),
                       comma_separated(counts), counted(report.steps(), "step"),
                       report.time.count());
}

} // namespace

std::string_view test_verdict_text(TestVerdict verdict) {
    switch (verdict) {
    case TestVerdict::Passed:
        return "passed";
    case TestVerdict::Flaky:
        return "flaky";
    case TestVerdict::Failed:
        return "failed";
    case TestVerdict::Error:
        return "ended in an error";
    case TestVerdict::Inconclusive:
        return "inconclusive";
    default:
        return "not run";
    }
}

std::string fault_text(const TestResult& result, const ReplayCommand& replay) {
    Table steps("rl");
    for (std::size_t index = 0; index < result.steps.size(); ++index) {
        steps.add(
            {std::to_string(index + 1), to_string(result.steps[index], *result.net.specification)});
    }
    std::string text = steps.text("    ");
    for (const std::string& line : result.fault.details) {
        text += "  " + line + "\n";
    }
    return text + error_output_text(result.error_output) + "  replay: " + replay(result) + "\n";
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
    for (const auto& [cause, tests] : result.flaky_causes()) {
        text += fmt::format("FLAKY in {}: {}.\n", counted(tests.size(), "test"), cause);
    }
    if (!report.stop_reason.empty()) {
        text += fmt::format("PARTIAL: {}.\n", report.stop_reason);
    }
    return text + (request.steps ? "" : achieved_text(result)) + preemption_text(result) +
           requests_text(report) + verdicts_text(report);
}

} // namespace tinct
