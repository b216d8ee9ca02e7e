#include "tools/render/html/summary.hpp"

#include "cpn/text/quoting.hpp"
#include "tools/render/gaps_output.hpp"
#include "tools/render/html/blocks.hpp"
#include "tools/render/html/lines_section.hpp"
#include "tools/render/limit_output.hpp"
#include "tools/render/text.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace tinct {
namespace {

std::string tile(const std::string& figure, const std::string& caption, const char* mood = "") {
    return fmt::format("<li class=\"{}\"><strong>{}</strong> {}</li>\n", mood, figure, caption);
}

/// For a count that a partial search leaves open.
std::string at_least(std::uint64_t count, const SurveyResult& content) {
    return grouped(count) + (content.limit == Limit::None ? "" : "+");
}

std::string count_tile(std::uint64_t count, const std::string& noun, const SurveyResult& content,
                       const char* mood = "") {
    return tile(at_least(count, content), count == 1 ? noun : noun + "s", mood);
}

std::string findings_tiles(const SurveyResult& content) {
    const bool is_clear = content.limit == Limit::None && content.groups_of_findings == 0;
    const char* mood = is_clear ? "good" : "";
    std::string tiles =
        count_tile(content.deadlocks, "deadlock", content, content.deadlocks > 0 ? "bad" : mood);
    if (content.other_groups > 0) {
        tiles += tile(at_least(content.other_groups, content),
                      fmt::format("group{} of partial deadlocks or livelocks",
                                  content.other_groups == 1 ? "" : "s"),
                      "bad");
    }
    return tiles;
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
        return tile(fmt::format("{} of {}", unknown, properties.size()),
                    fmt::format("verdicts unknown; {} hold, {} fail", holding, failing),
                    failing > 0 ? "bad" : "");
    }
    return tile(fmt::format("{} of {}", holding, properties.size()), "properties hold",
                failing > 0 ? "bad" : "good");
}

std::string tests_tile(const SurveyResult& content) {
    if (content.parts.empty()) {
        return tile("?", "tests, as a limit has cut their replay short");
    }
    const SuiteFigures total = content.total();
    const char* subject = total.tests == 1 ? "test covers" : "tests cover";
    if (!total.walks) {
        return tile(grouped(total.tests),
                    fmt::format("{} {} of {} items", subject, grouped(total.covered),
                                at_least(total.items, content)));
    }
    if (total.items == 0) {
        return tile(grouped(total.tests), fmt::format("test{}; walks have found nothing to cover",
                                                      total.tests == 1 ? "" : "s"));
    }
    return tile(grouped(total.tests),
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
    return tile(fmt::format("{} of {}", grouped(without_gap), grouped(conditions.size())),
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

} // namespace

std::string summary_html(const SurveyResult& content) {
    if (!content.has_state_space) {
        return notice_html("Tests, deadlocks and properties are not shown: " +
                           content.net->impurities[0].message + ".");
    }
    const char* consequence = content.has_finished_walks()
                                  ? partial_beside_walks
                                  : "all figures are of a part of the state space";
    return notice_html(partial_notice(content.limit, {}, consequence)) + "<ul class=\"tiles\">\n" +
           count_tile(content.states, "state", content) + count_tile(content.arcs, "arc", content) +
           findings_tiles(content) + properties_tile(content.properties) + tests_tile(content) +
           conditions_tile(content.lines) + "</ul>\n" + gaps_html(gaps_of_parts(content)) +
           subject_html(content);
}

} // namespace tinct
