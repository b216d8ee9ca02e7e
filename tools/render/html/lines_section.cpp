#include "tools/render/html/lines_section.hpp"

#include "cpn/source/diagnostic.hpp"
#include "cpn/text/quoting.hpp"
#include "tools/render/html/blocks.hpp"
#include "tools/render/html/source_listing.hpp"
#include "tools/render/text.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace tinct {
namespace {

using CountedCondition = LineCoverage::Condition;

constexpr std::size_t most_shown_conditions = 1000;
/// In bytes. A longer line is shown in pieces, each of which begins shortly before a condition.
constexpr std::size_t longest_quote = 240;
constexpr std::size_t longest_lead = 160;

/// A line of the user's text, with the conditions that begin in it.
struct QuotedLine {
    Span span;
    std::vector<CountedCondition> conditions = {};

    bool holds(const Span& written) const {
        return written.source == span.source && written.begin >= span.begin &&
               written.begin < span.end;
    }
};

/// In the order of the text. Of too many, those that lack an outcome are preferred.
std::vector<CountedCondition> shown_conditions(const std::vector<CountedCondition>& all) {
    const auto with_gap = static_cast<std::size_t>(std::ranges::count_if(all, has_gap));
    std::size_t room_for_gaps = std::min(with_gap, most_shown_conditions);
    std::size_t room_for_others = most_shown_conditions - room_for_gaps;
    std::vector<CountedCondition> shown;
    for (const CountedCondition& condition : all) {
        if (std::size_t& room = has_gap(condition) ? room_for_gaps : room_for_others; room > 0) {
            --room;
            shown.push_back(condition);
        }
    }
    return shown;
}

std::uint32_t start_of_character(std::string_view text, std::size_t position) {
    while (position > 0 && position < text.size() &&
           (static_cast<unsigned char>(text[position]) & 0xC0U) == 0x80U) {
        --position;
    }
    return static_cast<std::uint32_t>(position);
}

Span line_around(const Span& written) {
    if (!written.source) {
        return written;
    }
    const std::string_view text = written.source->text;
    const std::size_t line_start = text.substr(0, written.begin).rfind('\n') + 1;
    const std::size_t line_end = std::min(text.find_first_of("\r\n", written.begin), text.size());
    const std::size_t begin =
        written.begin - std::min<std::size_t>(written.begin - line_start, longest_lead);
    return {written.source, start_of_character(text, begin),
            start_of_character(text, std::min(line_end, begin + longest_quote))};
}

std::vector<QuotedLine> quoted_lines(const std::vector<CountedCondition>& conditions) {
    std::vector<QuotedLine> lines;
    for (const CountedCondition& condition : conditions) {
        const Span written = as_written(condition.probe.span);
        if (lines.empty() || !lines.back().holds(written)) {
            lines.push_back({line_around(written)});
        }
        lines.back().conditions.push_back(condition);
    }
    return lines;
}

std::string name_of_line(const Span& span, const std::string& net_file) {
    if (!span.source || span.source->file != net_file) {
        return describe_location(span);
    }
    return has_lines(span) ? std::to_string(span.position().line) : span.source->element;
}

/// The conditions that lack an outcome are marked. They can lie inside one another.
std::string marked_text_html(const QuotedLine& line) {
    const std::string_view text = line.span.text();
    std::string html;
    std::size_t done = 0;
    for (const CountedCondition& condition : line.conditions) {
        const Span written = as_written(condition.probe.span);
        const std::size_t begin = std::max<std::size_t>(done, written.begin - line.span.begin);
        const std::size_t end = std::min<std::size_t>(text.size(), written.end - line.span.begin);
        if (has_gap(condition) && begin < end) {
            html += xml_text(text.substr(done, begin - done)) + "<mark>" +
                    xml_text(text.substr(begin, end - begin)) + "</mark>";
            done = end;
        }
    }
    return html + xml_text(text.substr(done));
}

/// With dots where the line goes on.
std::string source_html(const QuotedLine& line) {
    const auto& [source, begin, end] = line.span;
    const auto dots_unless_break = [&](std::size_t position) {
        const std::string& text = line.span.source->text;
        const bool goes_on =
            position < text.size() && text[position] != '\n' && text[position] != '\r';
        return goes_on ? "&hellip;" : "";
    };
    if (!source) {
        return {};
    }
    return (begin > 0 ? dots_unless_break(begin - 1) : "") + marked_text_html(line) +
           dots_unless_break(end);
}

/// A clause is only taken, and never false.
std::string condition_cells(const CountedCondition& condition) {
    const bool is_clause = condition.probe.kind == Probe::Kind::Clause;
    return fmt::format(R"(<td class="code">{}{}</td><td>{}</td><td>{}</td><td class="gap">{}</td>)",
                       is_clause ? "clause " : "", xml_text(quoted_text(condition.probe.span)),
                       grouped(condition.times_true),
                       is_clause ? "" : grouped(condition.times_false),
                       has_gap(condition) ? to_string(condition.gap()) : "");
}

std::string line_html(const QuotedLine& line, const std::string& net_file) {
    std::string html = fmt::format(
        R"(<tbody class="{0}"><tr><th scope="rowgroup" rowspan="{1}">{2}</th>)"
        R"(<td class="code source" rowspan="{1}">{3}</td>)",
        std::ranges::any_of(line.conditions, has_gap) ? "lacking" : "covered",
        line.conditions.size(), xml_text(name_of_line(line.span, net_file)), source_html(line));
    for (const CountedCondition& condition : line.conditions) {
        html += &condition == line.conditions.data() ? "" : "<tr>";
        html += condition_cells(condition) + "</tr>\n";
    }
    return html + "</tbody>\n";
}

std::string lines_table(const std::vector<QuotedLine>& lines, const std::string& net_file) {
    const auto is_numbered = [](const QuotedLine& line) {
        return has_lines(line.span);
    };
    std::string html = R"(<div class="scroll" tabindex="0"><table id="lines"><thead><tr>)";
    for (const char* column : {std::ranges::any_of(lines, is_numbered) ? "line" : "element",
                               "source", "condition", "true", "false", "gap"}) {
        html += fmt::format(R"(<th scope="col">{}</th>)", column);
    }
    html += "</tr></thead>\n";
    for (const QuotedLine& line : lines) {
        html += line_html(line, net_file);
    }
    return html + "</table></div>\n";
}

/// Otherwise the reader would look for a test that cannot be there.
std::string refusals_hint(const std::vector<ReportedPart>& parts) {
    if (std::ranges::any_of(parts, has_refusals, &ReportedPart::part)) {
        return {};
    }
    return "<p class=\"hint\">These tests have no refused steps, so no guard is ever false in "
           "them. Only suites for <code>--cover conditions</code> are made with such steps.</p>\n";
}

std::string counts_html(const std::vector<CountedCondition>& all, const std::string& net_file) {
    const auto with_gap = static_cast<std::size_t>(std::ranges::count_if(all, has_gap));
    std::string html = lines_table(quoted_lines(shown_conditions(all)), net_file);
    if (all.size() > most_shown_conditions) {
        html += fmt::format("<p>And {} more, of which {} lack an outcome; <code>tinct coverage "
                            "--lines --json</code> lists all.</p>\n",
                            grouped(all.size() - most_shown_conditions),
                            grouped(with_gap - std::min(with_gap, most_shown_conditions)));
    }
    return html;
}

std::string conditions_summary_html(const std::vector<CountedCondition>& all,
                                    const std::vector<ReportedPart>& parts) {
    const auto with_gap = static_cast<std::size_t>(std::ranges::count_if(all, has_gap));
    std::string html =
        fmt::format("<p>A <em>condition</em> is a test in a guard, an arc or a function, or a "
                    "clause of a case. "
                    "{} of {} had <mark class=\"hit\">every outcome</mark> in the tests{}{}.</p>\n",
                    grouped(all.size() - with_gap), counted(all.size(), "condition"),
                    parts.size() > 1 ? " of all parts together" : "",
                    with_gap > 0 ? R"(, and the others <mark class="missed">lack one</mark>)" : "");
    if (with_gap > 0) {
        html += refusals_hint(parts) + "<p><label><input id=\"only-lacking\" type=\"checkbox\"> "
                                       "Only the lines that lack an outcome</label></p>\n";
    }
    return html;
}

} // namespace

bool has_gap(const LineCoverage::Condition& condition) {
    return condition.gap() != LineCoverage::Condition::Gap::None;
}

std::string lines_html(const SurveyResult& content, const Net& net) {
    if (!content.lines) {
        return {};
    }
    const std::vector<CountedCondition> all = content.lines->conditions();
    std::string listing = source_listing_html(net, *content.lines);
    if (all.empty()) {
        return listing;
    }
    return conditions_summary_html(all, content.parts) +
           details_html("The steps in which each condition was true and false",
                        counts_html(all, net.file), listing.empty()) +
           listing;
}

} // namespace tinct
