#include "tools/render/finding.hpp"

#include "tools/render/net_output.hpp"
#include "tools/render/run_output.hpp"
#include "tools/render/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

using Kind = Blockage::Kind;

std::vector<std::string> stuck_names(const PreparedNet& net, const Finding& finding) {
    std::vector<std::string> names;
    for (const ProcessId process : finding.stuck) {
        names.push_back(net.processes[process].name);
    }
    return names;
}

std::vector<Obstacle> obstacles_of(const PreparedNet& net, const Finding& finding) {
    if (finding.kind == Kind::Livelock) {
        return {};
    }
    const bool is_dead = finding.kind == Kind::Deadlock;
    return find_obstacles(net, finding.run.last,
                          is_dead ? std::vector<ProcessId>() : finding.stuck);
}

std::string heading(const Finding& finding, std::size_t number) {
    const std::size_t steps = finding.run.loop.value_or(finding.run.steps.size());
    std::string text =
        fmt::format("{}. A {} after {}", number, kind_text(finding.kind), counted(steps, "step"));
    if (finding.count > 1) {
        text +=
            fmt::format(", and {} more like it after {}{}", grouped(finding.count - 1),
                        finding.most_steps > steps ? "up to " : "", grouped(finding.most_steps));
    }
    return text + ".\n";
}

} // namespace

std::vector<Finding> findings_in(const Blockages& blockages, const StateGraph& graph,
                                 std::size_t most) {
    const ShortestPaths traces(graph);
    std::vector<Finding> findings;
    for (const Blockage& group :
         std::span(blockages.groups).first(std::min(most, blockages.groups.size()))) {
        Run run = run_to(group, graph, traces);
        findings.push_back({group.kind, std::move(run), group.stuck, group.count,
                            traces.to(group.farthest).size()});
    }
    return findings;
}

std::string_view kind_text(Kind kind) {
    if (kind == Kind::Deadlock) {
        return "deadlock";
    }
    return kind == Kind::Livelock ? "livelock" : "partial deadlock";
}

std::string outcome_text(const PreparedNet& net, const Finding& finding) {
    const bool is_partial = finding.kind == Kind::PartialDeadlock;
    return std::string(kind_text(finding.kind)) +
           (is_partial ? " of " + comma_separated(stuck_names(net, finding)) : "");
}

std::string finding_text(const PreparedNet& net, const Finding& finding, std::size_t number) {
    std::string text = heading(finding, number);
    if (finding.kind == Kind::Livelock) {
        return text + "  From there the net runs for ever, and can reach no final marking.\n" +
               run_text(net, finding.run) + "  going round through\n" +
               marking_text(net, finding.run.last);
    }
    if (!finding.stuck.empty()) {
        text +=
            fmt::format("  {} can never move again.\n", comma_separated(stuck_names(net, finding)));
    }
    const std::string obstacles =
        why_stuck_text(net, finding.run.last, obstacles_of(net, finding), finding.stuck);
    return text + run_text(net, finding.run) + "  stuck in\n" +
           marking_text(net, finding.run.last) +
           (obstacles.empty() ? "" : "  because\n" + obstacles);
}

Json finding_json(const PreparedNet& net, const Finding& finding) {
    std::string kind(kind_text(finding.kind));
    std::ranges::replace(kind, ' ', '_');
    Json report = Json::object().set("kind", kind);
    report.set("count", finding.count).set("most_steps", finding.most_steps);
    report.set("processes", Json::array_of(stuck_names(net, finding)));
    set_run(report, net, finding.run);
    return report.set("obstacles", obstacles_json(net, obstacles_of(net, finding)));
}

} // namespace tinct
