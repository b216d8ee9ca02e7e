#include "tools/render/html/results_section.hpp"

#include "cpn/text/quoting.hpp"
#include "tools/render/html/blocks.hpp"
#include "tools/render/suite_output.hpp"
#include "tools/render/text.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace tinct {
namespace {

constexpr std::size_t most_listed_tests = 500;

std::string cause_html(const RunResults& results, std::size_t position, Traces& traces) {
    const FaultGroup& group = results.run.report.groups[position];
    const TestReport& example = results.run.report.tests[group.example];
    const TestResult& result = group.shrunk.result;
    const std::string heading = fmt::format(
        R"(<span class="verdict fails">{}</span> {} <span class="aside">in {}, such as {}</span>)",
        result.error ? "error" : "failed", xml_text(result.fault.cause),
        counted(group.tests.size(), "test"), xml_text(example.name));
    std::string body = code_html(fault_text(result, results.replay));
    if (result.net.specification) {
        const Run run = steps_run_by(result);
        body += traces.add(
            {fmt::format("Failure {}", position + 1), result.fault.cause, result.fault.details},
            *result.net.net, run);
        body += sequence_html(*result.net.net, run, result.fault.cause);
    }
    return details_html(heading, body, position == 0);
}

/// Those that have not passed come first.
std::string verdicts_html(const RunReport& report) {
    std::vector<const TestReport*> tests;
    for (const TestReport& test : report.tests) {
        tests.push_back(&test);
    }
    std::ranges::stable_partition(tests, [](const TestReport* test) {
        return test->result.verdict != TestVerdict::Passed &&
               test->result.verdict != TestVerdict::NotRun;
    });
    tests.resize(std::min(tests.size(), most_listed_tests));
    Sheet sheet{"tests", "", {"verdict", "steps", "cause"}};
    for (const TestReport* test : tests) {
        const Fault& fault = (test->first_attempt ? *test->first_attempt : test->result).fault;
        sheet.rows.push_back(
            {test->name,
             {std::string(test_verdict_text(test->result.verdict)),
              test->is_resumed ? Sheet::Cell() : Sheet::Cell(test->result.steps.size()),
              fault.cause}});
    }
    const std::size_t left_out = report.tests.size() - tests.size();
    return details_html(
        "The verdict of each test",
        sheet_html(sheet) +
            paragraph_html(left_out == 0 ? "" : "And " + counted(left_out, "more test") + "."));
}

} // namespace

std::string results_html(const RunResults& results, Traces& traces) {
    const RunReport& report = results.run.report;
    std::string html;
    for (const auto& [variant, figures] : results.run.parts) {
        html += paragraph_html((variant.empty() ? "" : variant + ": ") + figures_text(figures));
    }
    for (const auto& [cause, tests] : results.run.inconclusive_causes()) {
        html += notice_html(
            fmt::format("Inconclusive in {}: {}.", counted(tests.size(), "test"), cause));
    }
    for (const auto& [cause, tests] : results.run.flaky_causes()) {
        html += notice_html(fmt::format("Flaky in {}: {}.", counted(tests.size(), "test"), cause));
    }
    const std::size_t shown = std::min(report.groups.size(), results.most_causes);
    for (std::size_t position = 0; position < shown; ++position) {
        html += cause_html(results, position, traces);
    }
    if (shown < report.groups.size()) {
        html += fmt::format("<p>And {}; <code>--show N</code> shrinks and shows N.</p>\n",
                            counted(report.groups.size() - shown, "more cause"));
    }
    return html + verdicts_html(report);
}

} // namespace tinct
