#include "tools/render/html/page.hpp"

#include "cpn/text/quoting.hpp"
#include "testgen/suite/partial_files.hpp"
#include "tools/render/html/assets.hpp"
#include "tools/render/html/findings_section.hpp"
#include "tools/render/html/items_section.hpp"
#include "tools/render/html/levels_section.hpp"
#include "tools/render/html/lines_section.hpp"
#include "tools/render/html/measures_section.hpp"
#include "tools/render/html/net_section.hpp"
#include "tools/render/html/player_data.hpp"
#include "tools/render/html/properties_section.hpp"
#include "tools/render/html/strategies_section.hpp"
#include "tools/render/html/summary.hpp"

#include <fmt/format.h>

namespace tinct {

namespace {

struct Sections {
    std::string links;
    std::string html;

    /// An empty one is left out.
    void add(const char* id, const char* heading, const std::string& content) {
        if (!content.empty()) {
            links += fmt::format(R"(<a href="#{}">{}</a>)", id, heading);
            html +=
                fmt::format("<section id=\"{}\"><h2>{}</h2>\n{}</section>\n", id, heading, content);
        }
    }
};

constexpr std::string_view page_layout = R"(<!DOCTYPE html>{mark}
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<header><h1>{title}</h1>
<nav aria-label="Sections">{links}</nav><button id="theme" hidden></button></header>
<main>
{summary}{sections}</main>
<footer>Written by Tinct {version}</footer>
<script type="application/json" id="data">{data}</script>
<script>
{script}</script>
</body>
</html>
)";

} // namespace

std::string report_page(const Net& net, const std::string& title, const SurveyResult& content,
                        Drawings drawings, const RunResults* results) {
    const bool is_run = results != nullptr;
    const bool is_partial = is_run ? results->is_partial : content.limit != Limit::None;
    const std::vector<PageDrawing> pages = draw_pages(net);
    Traces traces(content.parts.size());
    Sections sections;
    sections.add("results", "Results", is_run ? results_html(*results, traces) : "");
    sections.add("levels", "Levels", levels_html(content));
    sections.add("deadlocks", "Deadlocks", findings_html(content, traces, drawings));
    sections.add("properties", "Properties", properties_html(content, traces));
    sections.add("net", "Player",
                 net_html(net, pages, is_partial ? "not met so far" : "never occurs", drawings));
    sections.add("measures", "Measures", measures_html(content.measured, content.measured_runs));
    sections.add("items", "Items", is_run ? "" : items_html(content.parts));
    sections.add("strategies", "Strategies", strategies_html(content));
    sections.add("conditions", "Source", lines_html(content, net));
    return fmt::format(
        page_layout, fmt::arg("mark", is_partial ? partial_mark::xml : ""),
        fmt::arg("title", xml_text(title)), fmt::arg("style", report_style()),
        fmt::arg("links", sections.links),
        fmt::arg("summary", is_run ? summary_html(results->run, content) : summary_html(content)),
        fmt::arg("sections", sections.html), fmt::arg("version", TINCT_VERSION),
        fmt::arg("data", player_data(net, pages, content, traces.all())),
        fmt::arg("script", report_script()));
}

std::string page_within_limits(const Net& net, const std::string& title, SurveyResult& content,
                               const RunResults* results, Context& context) {
    constexpr double share_of_grace = 0.7;
    context.report(Progress::of_phase("drawing"));
    const Net drawn = as_drawn(net, content.selection);
    std::string page;
    const Limit limit = context.attempt(
        [&] { page = report_page(drawn, title, content, Drawings::Included, results); },
        share_of_grace);
    if (limit == Limit::None) {
        return page;
    }
    content.limit = limit;
    return report_page(drawn, title, content, Drawings::LeftOut, results);
}

} // namespace tinct
