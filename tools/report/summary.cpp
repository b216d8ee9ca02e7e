#include "tools/report/summary.hpp"

#include "testgen/export/quoting.hpp"
#include "tools/output/gaps_output.hpp"
#include "tools/output/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

std::string tile(const std::string& figure, const std::string& caption, const char* mood = "") {
    return fmt::format("<li class=\"{}\"><strong>{}</strong> {}</li>\n", mood, figure, caption);
}

/// For a count that a partial search leaves open.
std::string at_least(std::uint64_t count, const Survey& survey) {
    return grouped(count) + (survey.limit == Limit::None ? "" : "+");
}

std::string count_tile(std::uint64_t count, const std::string& noun, const Survey& survey,
                       const char* mood = "") {
    return tile(at_least(count, survey), count == 1 ? noun : noun + "s", mood);
}

std::string findings_tiles(const Survey& survey) {
    const bool is_clear = survey.limit == Limit::None && survey.groups_of_findings == 0;
    const char* mood = is_clear ? "good" : "";
    std::string tiles =
        count_tile(survey.deadlocks, "deadlock", survey, survey.deadlocks > 0 ? "bad" : mood);
    if (survey.other_groups > 0) {
        tiles += tile(at_least(survey.other_groups, survey),
                      fmt::format("group{} of partial deadlocks or livelocks",
                                  survey.other_groups == 1 ? "" : "s"),
                      "bad");
    }
    return tiles;
}

std::string properties_tile(const std::vector<Verdict>& verdicts) {
    if (verdicts.empty()) {
        return {};
    }
    const auto holding = std::ranges::count(verdicts, true, &Verdict::holds);
    const auto failing = std::ranges::count(verdicts, false, &Verdict::holds);
    const auto unknown = std::ssize(verdicts) - holding - failing;
    if (unknown > 0) {
        return tile(fmt::format("{} of {}", unknown, verdicts.size()),
                    fmt::format("verdicts unknown; {} hold, {} fail", holding, failing),
                    failing > 0 ? "bad" : "");
    }
    return tile(fmt::format("{} of {}", holding, verdicts.size()), "properties hold",
                failing > 0 ? "bad" : "good");
}

std::string tests_tile(const Survey& survey) {
    const SuiteFigures total = survey.total();
    return tile(grouped(total.tests),
                fmt::format("{} {} of {} items", total.tests == 1 ? "test covers" : "tests cover",
                            grouped(total.covered), at_least(total.items, survey)));
}

std::string gaps_of_parts(const Survey& survey) {
    std::vector<VariantFigures> parts;
    for (const SurveyedPart& surveyed : survey.parts) {
        parts.push_back({surveyed.part.selection.variant, surveyed.figures});
    }
    return gaps_text(parts);
}

/// A variant can deadlock where the net as written does not.
std::string subject_html(const Survey& survey) {
    const auto is_of_other_net = [&](const SurveyedPart& surveyed) {
        return surveyed.part.selection.variant != survey.selection.variant;
    };
    if (!survey.levels && std::ranges::none_of(survey.parts, is_of_other_net)) {
        return {};
    }
    return "<p class=\"hint\">States, arcs, strategies, deadlocks and properties are those of the "
           "net "
           "as written. For those of one level or variant, use <code>--variant</code>.</p>\n";
}

} // namespace

std::string notice_html(const std::string& text) {
    return text.empty() ? "" : "<p class=\"notice\">" + xml_text(text) + "</p>\n";
}

std::string gaps_html(const std::string& text) {
    return text.empty() ? "" : "<p class=\"notice gaps\">" + xml_text(text) + "</p>\n";
}

std::string summary_html(const Survey& survey) {
    if (!survey.has_state_space) {
        return notice_html("Only the net is shown: " + survey.net->impurities[0].message + ".");
    }
    return notice_html(
               partial_notice(survey.limit, {}, "all figures are of a part of the state space")) +
           "<ul class=\"tiles\">\n" + count_tile(survey.states, "state", survey) +
           count_tile(survey.arcs, "arc", survey) + findings_tiles(survey) +
           properties_tile(survey.verdicts) + tests_tile(survey) + "</ul>\n" +
           gaps_html(gaps_of_parts(survey)) + subject_html(survey);
}

} // namespace tinct
