#include "tools/render/html/findings_section.hpp"

#include "cpn/formats/drawing/net_drawing.hpp"
#include "cpn/formats/drawing/wait_drawing.hpp"
#include "cpn/text/quoting.hpp"
#include "tools/render/finding.hpp"
#include "tools/render/html/finding_titles.hpp"
#include "tools/render/method_output.hpp"
#include "tools/render/text.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tinct {
namespace {

constexpr std::size_t most_drawn_waits = 120;
constexpr std::size_t most_reasons = 12;

WaitForGraph wait_for_graph(const std::vector<StuckProcess>& stuck) {
    WaitForGraph graph;
    std::map<std::tuple<std::string, std::string, bool>, std::vector<std::string>> reasons;
    for (const StuckProcess& process : stuck) {
        graph.stuck.push_back({process.name, process.state});
        for (const Want& want : process.wants) {
            for (const std::string& other : want.others) {
                reasons[{process.name, other, want.is_message}].push_back(want.what);
            }
        }
    }
    for (const auto& [ends, wanted] : reasons) {
        const auto& [waiter, awaited, is_message] = ends;
        graph.arrows.push_back({waiter, awaited, wanted, is_message});
    }
    return graph;
}

/// Nothing if nobody waits for another, or if too many do.
std::string waits_figure(const std::vector<StuckProcess>& stuck, const std::string& id) {
    const WaitForGraph graph = wait_for_graph(stuck);
    if (graph.arrows.empty() || graph.arrows.size() + graph.stuck.size() > most_drawn_waits) {
        return {};
    }
    std::string caption = "Who waits for whom.";
    if (std::ranges::count(graph.arrows, false, &WaitForGraph::Arrow::is_for_message) > 0) {
        caption += " A solid arrow leads to the holder.";
    }
    if (std::ranges::count(graph.arrows, true, &WaitForGraph::Arrow::is_for_message) > 0) {
        caption += " A dashed arrow leads to the other end of a channel.";
    }
    return fmt::format(
        "<figure class=\"waits drawing\" id=\"{}\">{}<figcaption>{}</figcaption></figure>\n", id,
        svg_element(wait_diagram(graph)), caption);
}

std::string process_reason(const StuckProcess& process) {
    std::vector<std::string> wants;
    for (const Want& want : process.wants) {
        const char* verb = want.others.size() == 1 ? "holds" : "hold";
        wants.push_back(want.others.empty() ? want.what
                                            : fmt::format("{}, which {} {}", want.what,
                                                          fmt::join(want.others, " and "), verb));
    }
    return wants.empty()
               ? process.name + " can never move again."
               : fmt::format("{} waits for {}.", process.name, fmt::join(wants, ", and for "));
}

std::string agent_reason(const WaitingAgent& agent) {
    return agent.needs.empty() ? fmt::format("{} cannot leave {}.", agent.name, agent.state)
                               : fmt::format("{} in {} needs {}.", agent.name, agent.state,
                                             fmt::join(agent.needs, ", or "));
}

/// Who is stuck and why, as sentences. Where that names no cause, what each transition lacks.
std::vector<std::string> reasons_for(const PreparedNet& net, const Finding& finding,
                                     const std::vector<StuckProcess>& stuck) {
    if (finding.kind == Blockage::Kind::Livelock) {
        return {"The net runs for ever, and can reach no final marking."};
    }
    std::vector<std::string> reasons;
    if (net.agents) {
        std::ranges::transform(finding.explanation.agents, std::back_inserter(reasons),
                               agent_reason);
    } else {
        std::ranges::transform(stuck, std::back_inserter(reasons), process_reason);
    }
    const auto has_no_want = [](const StuckProcess& process) {
        return process.wants.empty();
    };
    if (stuck.empty() || std::ranges::any_of(stuck, has_no_want)) {
        for (const Obstacle& obstacle : obstacles_beside_agents(net, finding.explanation)) {
            reasons.push_back(fmt::format("{}: {}.", net.transitions[obstacle.transition].name.text,
                                          cause_of(net, obstacle)));
        }
    }
    if (const std::size_t all = reasons.size(); all > most_reasons) {
        reasons.resize(most_reasons);
        reasons.push_back(fmt::format("And {} more.", grouped(all - most_reasons)));
    }
    return reasons;
}

struct ShownFinding {
    const Finding& finding;
    std::size_t number;
    const std::vector<StuckProcess>& stuck;
    const std::string& title;
};

std::string finding_heading(const ShownFinding& shown) {
    const Finding& finding = shown.finding;
    const std::size_t steps = finding.run.loop.value_or(finding.run.steps.size());
    const std::string others =
        finding.count > 1 ? fmt::format(", and {} more like it", grouped(finding.count - 1)) : "";
    return fmt::format(R"({}. <span class="verdict fails">{}</span> <span class="title">{}</span> )"
                       R"(<span class="aside">after {}{}</span>)",
                       shown.number, kind_text(finding.kind),
                       shown.title.empty() ? "no tokens are left" : xml_text(shown.title),
                       counted(steps, "step"), others);
}

std::string finding_html(const PreparedNet& net, const ShownFinding& shown, Traces& traces,
                         Drawings drawings) {
    const auto& [finding, number, stuck, title] = shown;
    const std::string id = fmt::format("waits-{}", number);
    const std::string figure = drawings == Drawings::Included ? waits_figure(stuck, id) : "";
    const std::string outcome = outcome_text(net, finding);
    const Trace trace{fmt::format("Finding {}", number), outcome, reasons_for(net, finding, stuck),
                      figure.empty() ? "" : id};
    const std::string text = finding_text(net, finding, number);
    const std::string body =
        fmt::format("<div class=\"beside\"><div>{}{}</div>{}</div>\n", list_html(trace.remarks),
                    traces.add(trace, net, finding.run), figure) +
        sequence_html(net, finding.run, outcome, finding.stuck) +
        details_html("The steps and the last marking as text",
                     code_html(text.substr(text.find('\n') + 1)));
    return details_html(finding_heading(shown), body, number == 1);
}

std::string proof_html(const DeadlocksResult& proof) {
    const std::string how = is_beyond_enumeration(proof.decided_by)
                                ? "as proved " + method_text(proof.decided_by)
                                : "as a search of all " + counted(proof.states, "state") + " shows";
    return paragraph_html(fmt::format("There is no deadlock, {}.", how)) +
           (proof.invariants.empty() ? ""
                                     : code_html("Because " + invariants_text(proof.invariants)));
}

std::string deadlock_verdict_html(const SurveyResult& content) {
    if (content.graph_limit == Limit::None) {
        return paragraph_html(
            content.groups_of_findings > 0
                ? ""
                : "There is no deadlock. Nor is there a partial one among the "
                  "declared processes, or a livelock short of a declared final marking.");
    }
    const std::string part = "the first " + counted(content.states, "state");
    if (content.is_free_of_deadlock()) {
        return proof_html(*content.beyond_graph) +
               notice_html("Partial deadlocks and livelocks were looked for only in " + part + ".");
    }
    if (content.beyond_graph && content.deadlocks > 0) {
        return notice_html(fmt::format("The first finding was made {}, beyond {}. There may be "
                                       "others, and shorter ways to it.",
                                       method_text(content.beyond_graph->decided_by), part));
    }
    return notice_html(
        content.groups_of_findings > 0
            ? "These were found in " + part + ". There may be others."
            : "None was found in the part that was explored. There may be one beyond it.");
}

} // namespace

std::string findings_html(const SurveyResult& content, Traces& traces, Drawings drawings) {
    if (!content.has_state_space) {
        return {};
    }
    const PreparedNet& net = *content.net;
    std::vector<std::vector<StuckProcess>> stuck;
    for (const Finding& finding : content.findings) {
        stuck.push_back(stuck_processes(net, finding));
    }
    const std::vector<std::string> titles = finding_titles(net, content.findings, stuck);
    std::string html = deadlock_verdict_html(content);
    if (!content.findings.empty()) {
        html +=
            hint_html("In a <em>deadlock</em> no step is possible, and the marking is not final. "
                      "In a <em>partial deadlock</em> some processes can never move again. In a "
                      "<em>livelock</em> the net goes on and can never finish.");
    }
    for (std::size_t index = 0; index < content.findings.size(); ++index) {
        html += finding_html(net, {content.findings[index], index + 1, stuck[index], titles[index]},
                             traces, drawings);
    }
    if (content.findings.size() < content.groups_of_findings) {
        html += fmt::format(
            "<p>And {}; <code>--show N</code> lists N.</p>\n",
            counted(content.groups_of_findings - content.findings.size(), "more group"));
    }
    return html;
}

} // namespace tinct
