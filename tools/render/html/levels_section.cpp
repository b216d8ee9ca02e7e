#include "tools/render/html/levels_section.hpp"

#include "cpn/text/quoting.hpp"
#include "tools/render/conditions_comparison.hpp"
#include "tools/render/html/blocks.hpp"
#include "tools/render/text.hpp"

#include <fmt/format.h>

namespace tinct {
namespace {

std::string explained_html(const ExplainedSheet& explained, const char* kind = "") {
    std::string terms;
    for (const auto& [name, meaning] : explained.terms) {
        terms += fmt::format("<dt>{}</dt><dd>{}</dd>\n", xml_text(name), xml_text(meaning));
    }
    return fmt::format("<div class=\"explained {}\">{}{}</div>\n", kind,
                       sheet_html(explained.sheet), terms.empty() ? "" : "<dl>" + terms + "</dl>");
}

std::string tables_html(const ComparisonTables& tables) {
    std::string html = explained_html(tables.tests, "totalled") + paragraph_html(tables.saving);
    for (const ExplainedSheet& remark : tables.remarks) {
        html += details_html(xml_text(remark.sheet.title), explained_html(remark, "untitled"));
    }
    std::string details;
    for (const ExplainedSheet& detail : tables.details) {
        details += explained_html(detail);
    }
    return html + details_html(counted(tables.details.size(), "more table") +
                                   ", such as how each suite does on the other levels",
                               details);
}

std::string cut_levels_html(const Comparison& comparison) {
    std::vector<std::string> names;
    for (const ComparedLevel& level : comparison.levels) {
        if (level.all_pairs.limit != Limit::None) {
            names.push_back(level.name);
        }
    }
    return names.empty()
               ? ""
               : notice_html("These figures are of just a part of " + comma_separated(names) + ".");
}

} // namespace

std::string levels_html(const SurveyResult& content) {
    if (!content.walked_levels.empty()) {
        return tables_html(comparison_tables(content.walked_levels, content.most_listed));
    }
    if (!content.levels) {
        return {};
    }
    const char* caveat = content.shows_incremental_suite
                             ? ""
                             : "These figures are of the suite that 'generate --incremental' makes "
                               "on the levels' state graphs, and not of the tests in the player.";
    return notice_html(caveat) + cut_levels_html(*content.levels) +
           tables_html(comparison_tables(*content.levels));
}

} // namespace tinct
