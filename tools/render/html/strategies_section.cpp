#include "tools/render/html/strategies_section.hpp"

#include "cpn/text/quoting.hpp"
#include "tools/render/gaps_output.hpp"
#include "tools/render/html/blocks.hpp"
#include "tools/render/html/chart.hpp"
#include "tools/render/text.hpp"

#include <fmt/format.h>

namespace tinct {
namespace {

/// Only those that the summary has not named.
std::string gaps_of_curves_html(const SurveyResult& content) {
    const Gaps named = content.total().gaps;
    std::string html;
    for (const CoverageCurve& curve : content.curves) {
        if (curve.gaps.never_occurring == named.never_occurring &&
            curve.gaps.untested == named.untested) {
            continue;
        }
        const std::string text =
            gaps_text(SuiteFigures{.limit = content.limit, .gaps = curve.gaps});
        if (!text.empty()) {
            html += lines_notice_html(fmt::format("With {}:\n{}", to_string(curve.strategy), text));
        }
    }
    return html;
}

} // namespace

std::string strategies_html(const SurveyResult& content) {
    if (content.items == 0) {
        return {};
    }
    std::string rows;
    for (const auto& [strategy, covered, gaps] : content.curves) {
        rows += fmt::format("<tr><th scope=\"row\"><span class=\"key "
                            "{0}\"></span>{0}</th><td>{1}</td><td>{2}</td></tr>\n",
                            to_string(strategy), grouped(covered.size()),
                            percentage(covered.empty() ? 0 : covered.back(), content.items));
    }
    const char* caveat =
        content.limit != Limit::None ? "Only the items that the search has met are counted." : "";
    return fmt::format(
        R"({}<p>A strategy is a way to choose tests. This is how much of the {} {} each
has covered after each test. Random walks that add nothing are not counted.
They stop at twice as many tests as hotspot, or after ten million steps.</p>
<div class="tables">{}
<table><tr><td></td><th scope="col">tests</th><th scope="col">covered</th></tr>
{}</table></div>
{})",
        notice_html(caveat), grouped(content.items),
        xml_text("items of '" + content.criteria + "'"),
        coverage_chart(content.curves, content.items), rows, gaps_of_curves_html(content));
}

} // namespace tinct
