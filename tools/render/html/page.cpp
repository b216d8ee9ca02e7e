#include "tools/render/html/page.hpp"

#include "cpn/formats/drawing/agent_drawing.hpp"
#include "cpn/text/quoting.hpp"
#include "testgen/suite/export/sequence_diagram.hpp"
#include "testgen/suite/partial_files.hpp"
#include "tools/render/comparison_report.hpp"
#include "tools/render/conditions_comparison.hpp"
#include "tools/render/finding.hpp"
#include "tools/render/html/blocks.hpp"
#include "tools/render/html/chart.hpp"
#include "tools/render/html/items_section.hpp"
#include "tools/render/html/lines_section.hpp"
#include "tools/render/html/measures_section.hpp"
#include "tools/render/html/player_data.hpp"
#include "tools/render/html/summary.hpp"
#include "tools/render/suite_output.hpp"
#include "tools/render/text.hpp"
#include "tools/render/verification_report.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace tinct {

std::string_view report_style_text();
std::string_view report_script_text();
std::string_view report_player_text();

namespace {

/// A longer run is left to the player.
constexpr std::size_t most_diagram_steps = 200;

void fill_in(std::string& html, std::string_view mark, std::string_view content) {
    html.replace(html.find(mark), mark.size(), content);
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

std::string sheets_html(const std::vector<Sheet>& sheets) {
    std::string html = "<div class=\"tables\">";
    for (const Sheet& sheet : sheets) {
        html += sheet_html(sheet);
    }
    return html + "</div>\n";
}

class PageWriter {
public:
    PageWriter(const Net& net, const SurveyResult& content, Drawings drawings)
        : net_(net), content_(content), drawings_(drawings), pages_(draw_pages(net)) {}

    std::string write(const std::string& title) {
        add_section("net", "Net", net_html());
        add_section("agents", "Agents", agents_html());
        add_section("measures", "Measures",
                    measures_html(content_.measured, content_.measured_runs));
        add_section("items", "Items", items_html(content_.parts));
        add_section("conditions", "Conditions", lines_html(content_, net_.file));
        add_section("levels", "Levels", levels_html());
        add_section("strategies", "Strategies", strategies_html());
        add_section("deadlocks", "Deadlocks", findings_html());
        add_section("properties", "Properties", properties_html());
        return fmt::format(R"(<!DOCTYPE html>{8}
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{0}</title>
<style>
{1}</style>
</head>
<body>
<header><h1>{0}</h1>
<nav aria-label="Sections">{2}</nav></header>
<main>
{3}{4}</main>
<footer>Written by Tinct {5}</footer>
<script type="application/json" id="data">{6}</script>
<script>
{7}</script>
</body>
</html>
)",
                           xml_text(title), report_style_text(), links_, summary_html(content_),
                           sections_, TINCT_VERSION, player_data(net_, pages_, content_, runs_),
                           report_script_text(), is_partial() ? partial_mark::xml : "");
    }

private:
    void add_section(const char* id, const char* heading, const std::string& content) {
        if (!content.empty()) {
            links_ += fmt::format(R"(<a href="#{}">{}</a>)", id, heading);
            sections_ +=
                fmt::format("<section id=\"{}\"><h2>{}</h2>\n{}</section>\n", id, heading, content);
        }
    }

    bool is_partial() const { return content_.limit != Limit::None; }

    std::string drawing_html(const PageDrawing& page) const {
        if (page.graph.empty()) {
            return "<p>This page is too large to draw.</p>";
        }
        return drawings_ == Drawings::Included ? svg_element(page.graph)
                                               : "<p>A limit has cut the drawing short.</p>";
    }

    std::string net_html() const {
        std::string drawings;
        for (const PageDrawing& page : pages_) {
            drawings += "<div class=\"page\" hidden>" + drawing_html(page) + "</div>\n";
        }
        std::string html(report_player_text());
        fill_in(html, "<!-- unseen -->", is_partial() ? "not met so far" : "never occurs");
        fill_in(html, "<!-- pages -->", drawings);
        return html;
    }

    std::string agents_html() const {
        if (!net_.agents || pages_[0].graph.empty() || drawings_ == Drawings::LeftOut) {
            return {};
        }
        return "<div class=\"scroll figure\" tabindex=\"0\">" +
               svg_element(state_diagram(*net_.agents)) + "</div>\n";
    }

    std::string levels_html() const {
        if (!content_.walked_levels.empty()) {
            return "<p>Each level's suite is its part of the incremental suite, which leaves out "
                   "what the earlier parts cover.</p>\n" +
                   sheets_html(comparison_sheets(content_.walked_levels, content_.most_listed));
        }
        if (!content_.levels) {
            return {};
        }
        const char* caveat = content_.total().walks
                                 ? "These figures are of suites that are made on the levels' state "
                                   "graphs, and not of the tests above."
                                 : "";
        return notice_html(caveat) + cut_levels_html(*content_.levels) + "<p>" +
               xml_text(saving_text(content_.levels->saving, content_.levels->levels.back().name)) +
               "</p>\n" + sheets_html(comparison_sheets(*content_.levels));
    }

    std::string strategies_html() const {
        if (content_.items == 0) {
            return {};
        }
        std::string rows;
        for (const auto& [strategy, covered, gaps] : content_.curves) {
            rows += fmt::format("<tr><th scope=\"row\"><span class=\"key "
                                "{0}\"></span>{0}</th><td>{1}</td><td>{2}</td></tr>\n",
                                to_string(strategy), grouped(covered.size()),
                                percentage(covered.empty() ? 0 : covered.back(), content_.items));
        }
        const char* caveat =
            is_partial() ? "Only the items that the search has met are counted." : "";
        return fmt::format(R"({}<p>How much of the {} {} each strategy has covered after each test.
Random walks that add nothing are not counted.
They stop at twice as many tests as hotspot, or after ten million steps.</p>
<div class="tables">{}
<table><tr><td></td><th scope="col">tests</th><th scope="col">covered</th></tr>
{}</table></div>
{})",
                           notice_html(caveat), grouped(content_.items),
                           xml_text("items of '" + content_.criteria + "'"),
                           coverage_chart(content_.curves, content_.items), rows,
                           gaps_of_curves_html());
    }

    /// Only those that the summary has not named.
    std::string gaps_of_curves_html() const {
        const Gaps named = content_.total().gaps;
        std::string html;
        for (const CoverageCurve& curve : content_.curves) {
            if (curve.gaps.never_occurring != named.never_occurring ||
                curve.gaps.untested != named.untested) {
                SuiteFigures figures;
                figures.limit = content_.limit;
                figures.gaps = curve.gaps;
                const std::string text = gaps_text(figures);
                html +=
                    text.empty()
                        ? ""
                        : gaps_html(fmt::format("With {}:\n{}", to_string(curve.strategy), text));
            }
        }
        return html;
    }

    /// A button that hands the run to the player, and its sequence diagram.
    std::string run_html(const std::string& name, const Run& run, const std::string& outcome,
                         const std::vector<ProcessId>& stuck) {
        std::string html =
            fmt::format("<p><button data-collection=\"{}\">Play {}</button></p>\n",
                        content_.parts.size() + runs_.size(), counted(run.steps.size(), "step"));
        runs_.push_back({name, &run});
        if (run.steps.size() <= most_diagram_steps) {
            const std::string svg = svg_text(diagram_of(*content_.net, run, outcome, stuck));
            html += "<div class=\"scroll figure\" tabindex=\"0\">" + svg.substr(svg.find("<svg")) +
                    "</div>\n";
        }
        return html;
    }

    std::string findings_html() {
        if (!content_.has_state_space) {
            return {};
        }
        std::string html;
        if (content_.groups_of_findings == 0) {
            html = is_partial()
                       ? "<p>None was found in the part that was explored.</p>\n"
                       : "<p>There is no deadlock. Nor is there a partial one among the declared "
                         "processes, or a livelock short of a declared final marking.</p>\n";
        }
        for (std::size_t index = 0; index < content_.findings.size(); ++index) {
            const Finding& finding = content_.findings[index];
            const std::string text = finding_text(*content_.net, finding, index + 1);
            const std::size_t first_line = text.find('\n');
            const std::string name =
                fmt::format("Finding {}: {}", index + 1, kind_text(finding.kind));
            html += fmt::format(
                "<details{}><summary>{}</summary>\n{}<pre class=\"scroll\" "
                "tabindex=\"0\">{}</pre></details>\n",
                index == 0 ? " open" : "", xml_text(text.substr(0, first_line)),
                run_html(name, finding.run, outcome_text(*content_.net, finding), finding.stuck),
                xml_text(text.substr(first_line + 1)));
        }
        if (content_.findings.size() < content_.groups_of_findings) {
            html += fmt::format(
                "<p>And {}; <code>--show N</code> lists N.</p>\n",
                counted(content_.groups_of_findings - content_.findings.size(), "more group"));
        }
        return html;
    }

    std::string properties_html() {
        std::string html;
        for (const CheckedProperty& property : content_.properties) {
            const Verdict& verdict = property.verdict;
            const std::string word(verdict_word(verdict));
            std::string body = fmt::format("<pre class=\"scroll\" tabindex=\"0\">{}</pre>\n",
                                           xml_text(property.formula));
            for (const std::string& warning : property.warnings) {
                body += notice_html("Warning: " + warning + ".");
            }
            if (verdict.evidence) {
                const std::string outcome = outcome_text(property);
                body += run_html("Property " + outcome, *verdict.evidence, outcome, {});
            }
            if (!property.starved.empty()) {
                body += fmt::format(
                    "<p>{} If that cannot happen, say so in the net:</p>\n<pre>{}</pre>\n",
                    xml_text(starvation_text(property.starved)),
                    xml_text(fmt::format("{}", fmt::join(remedies_for(property.starved), "\n"))));
            }
            html +=
                fmt::format("<details><summary><span class=\"verdict {}\">{}</span> "
                            "{}</summary>\n{}</details>\n",
                            word, xml_text(answer_text(property)), xml_text(property.name), body);
        }
        return html;
    }

    const Net& net_;
    const SurveyResult& content_;
    Drawings drawings_;
    const std::vector<PageDrawing> pages_;
    std::vector<PlayableRun> runs_;
    std::string links_;
    std::string sections_;
};

} // namespace

std::string report_page(const Net& net, const std::string& title, const SurveyResult& content,
                        Drawings drawings) {
    return PageWriter(net, content, drawings).write(title);
}

} // namespace tinct
