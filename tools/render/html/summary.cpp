#include "tools/render/html/summary.hpp"

#include "cpn/text/quoting.hpp"
#include "tools/render/gaps_output.hpp"
#include "tools/render/html/blocks.hpp"
#include "tools/render/html/lines_section.hpp"
#include "tools/render/limit_output.hpp"
#include "tools/render/method_output.hpp"
#include "tools/render/test_report.hpp"
#include "tools/render/text.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace tinct {
namespace {

/// It leads to the section that tells more.
std::string tile(const char* section, const std::string& figure, const std::string& caption,
                 const char* mood = "") {
    return fmt::format("<li class=\"{}\"><a href=\"#{}\"><strong>{}</strong> {}</a></li>\n", mood,
                       section, figure, caption);
}

/// For a count that a limit leaves open.
std::string at_least(std::uint64_t count, Limit limit) {
    return grouped(count) + (limit == Limit::None ? "" : "+");
}

std::string size_tile(const SurveyResult& content) {
    return tile("net", at_least(content.states, content.graph_limit),
                fmt::format("state{}, with {} arc{}", content.states == 1 ? "" : "s",
                            at_least(content.arcs, content.graph_limit),
                            content.arcs == 1 ? "" : "s"));
}

std::string deadlocks_tile(const SurveyResult& content) {
    if (content.deadlocks > 0) {
        const bool is_one = content.deadlocks == 1 && content.graph_limit == Limit::None;
        return tile("deadlocks", at_least(content.deadlocks, content.graph_limit),
                    is_one ? "deadlock" : "deadlocks", "bad");
    }
    if (!content.is_free_of_deadlock()) {
        return tile("deadlocks", "?", "deadlocks; none in the part that was explored");
    }
    const std::string how =
        content.beyond_graph ? ", " + method_text(content.beyond_graph->decided_by) : "";
    return tile("deadlocks", "0", "deadlocks" + how, content.groups_of_findings == 0 ? "good" : "");
}

std::string other_findings_tile(const SurveyResult& content) {
    if (content.other_groups == 0) {
        return {};
    }
    return tile("deadlocks", at_least(content.other_groups, content.graph_limit),
                fmt::format("group{} of partial deadlocks or livelocks",
                            content.other_groups == 1 ? "" : "s"),
                "bad");
}

std::string properties_tile(std::vector<CheckedProperty> properties) {
    std::erase_if(properties,
                  [](const CheckedProperty& one) { return one.is_upper_bound.has_value(); });
    if (properties.empty()) {
        return {};
    }
    const auto holds = [](const CheckedProperty& property) {
        return property.verdict.holds;
    };
    const auto holding = std::ranges::count(properties, true, holds);
    const auto failing = std::ranges::count(properties, false, holds);
    const auto unknown = std::ssize(properties) - holding - failing;
    if (unknown > 0) {
        return tile("properties", fmt::format("{} of {}", unknown, properties.size()),
                    fmt::format("verdicts unknown; {} hold, {} fail", holding, failing),
                    failing > 0 ? "bad" : "");
    }
    if (failing > 0) {
        return tile("properties", fmt::format("{} of {}", failing, properties.size()),
                    failing == 1 ? "properties fails" : "properties fail", "bad");
    }
    return tile("properties", fmt::format("{} of {}", holding, properties.size()),
                "properties hold", "good");
}

std::string tests_tile(const SurveyResult& content) {
    if (content.parts.empty()) {
        return content.limit == Limit::None
                   ? ""
                   : tile("net", "?", "tests, as a limit has cut their replay short");
    }
    const SuiteFigures total = content.total();
    const char* subject = total.tests == 1 ? "test covers" : "tests cover";
    if (!total.walks) {
        return tile(content.shows_incremental_suite ? "levels" : "net", grouped(total.tests),
                    fmt::format("{} {} of {} items", subject, grouped(total.covered),
                                at_least(total.items, content.limit)));
    }
    if (total.items == 0) {
        return tile(
            "items", grouped(total.tests),
            fmt::format("test{}; walks have found nothing to cover", total.tests == 1 ? "" : "s"));
    }
    return tile("items", grouped(total.tests),
                fmt::format("{} {} of the {} that walks have found", subject,
                            grouped(total.covered), counted(total.items, "item")));
}

std::string conditions_tile(const std::optional<LineCoverage>& lines) {
    const std::vector<LineCoverage::Condition> conditions =
        lines.value_or(LineCoverage()).conditions();
    if (conditions.empty()) {
        return {};
    }
    const std::size_t without_gap = conditions.size() - std::ranges::count_if(conditions, has_gap);
    return tile("conditions",
                fmt::format("{} of {}", grouped(without_gap), grouped(conditions.size())),
                "conditions had every outcome");
}

std::string gaps_of_parts(const SurveyResult& content) {
    std::vector<VariantFigures> parts;
    for (const ReportedPart& reported : content.parts) {
        parts.push_back({reported.part.selection.variant, reported.figures});
    }
    return gaps_text(parts);
}

/// A variant can deadlock where the net as written does not.
std::string subject_html(const SurveyResult& content) {
    const auto is_of_other_net = [&](const ReportedPart& reported) {
        return reported.part.selection.variant != content.selection.variant;
    };
    if (!content.levels && std::ranges::none_of(content.parts, is_of_other_net)) {
        return {};
    }
    return fmt::format(
        "<p class=\"hint\">States, arcs, {}deadlocks and properties are those of the "
        "net as written. For those of one level or variant, use "
        "<code>--variant</code>.</p>\n",
        content.curves.empty() ? "" : "strategies, ");
}

std::string verdict_tiles(const RunReport& report) {
    const std::size_t passed = report.count(TestVerdict::Passed);
    std::string tiles = tile(
        "results", fmt::format("{} of {}", grouped(passed), grouped(report.tests.size())),
        "tests passed", passed == report.tests.size() && report.stop_reason.empty() ? "good" : "");
    for (const TestVerdict verdict : {TestVerdict::Failed, TestVerdict::Error, TestVerdict::Flaky,
                                      TestVerdict::Inconclusive, TestVerdict::NotRun}) {
        const bool is_fault = verdict == TestVerdict::Failed || verdict == TestVerdict::Error;
        if (const std::size_t count = report.count(verdict)) {
            tiles += tile("results", grouped(count), std::string(test_verdict_text(verdict)),
                          is_fault ? "bad" : "");
        }
    }
    return tiles;
}

std::string tiles_html(const std::string& tiles) {
    return "<ul class=\"tiles\">\n" + tiles + "</ul>\n";
}

} // namespace

std::string extent_text(const SurveyResult& content) {
    if (content.limit != Limit::None) {
        const bool has_tests = content.has_finished_walks();
        return partial_notice(content.limit, {},
                              has_tests ? "deadlocks and properties are of a part of the state "
                                          "space; the tests do not need it"
                                        : "the report is of a part of the state space");
    }
    if (content.graph_limit == Limit::None) {
        return {};
    }
    return fmt::format("The state space is too large to build. The tests and the verdicts hold "
                       "without it,\nbut partial deadlocks and livelocks were looked for only in "
                       "its first {}.\n",
                       counted(content.states, "state"));
}

std::string summary_html(const SurveyResult& content) {
    std::string html = notice_html(extent_text(content));
    std::string tiles;
    if (content.has_state_space) {
        tiles = size_tile(content) + deadlocks_tile(content) + other_findings_tile(content) +
                properties_tile(content.properties);
    } else {
        html += notice_html(
            "Deadlocks and properties are not shown: " + content.net->impurities[0].message + ".");
    }
    return html + tiles_html(tiles + tests_tile(content) + conditions_tile(content.lines)) +
           lines_notice_html(gaps_of_parts(content)) + subject_html(content);
}

std::string summary_html(const TestRunResult& run, const SurveyResult& content) {
    const RunReport& report = run.report;
    return notice_html(report.stop_reason.empty() ? "" : "PARTIAL: " + report.stop_reason + ".") +
           notice_html(content.lines ? ""
                                     : "A limit has left no time to put all tests into the player, "
                                       "or to shade the source.") +
           notice_html(report.resumed() == 0 ? ""
                                             : "The player and the source leave out " +
                                                   counted(report.resumed(), "test") +
                                                   " that had passed in an earlier run.") +
           tiles_html(verdict_tiles(report) + conditions_tile(content.lines)) +
           lines_notice_html(gaps_text(run.parts, GapsOf::Run));
}

} // namespace tinct
