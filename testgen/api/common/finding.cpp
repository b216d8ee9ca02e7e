#include "testgen/api/common/finding.hpp"

#include "testgen/api/common/run_json.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace tinct {
namespace {

Finding explained(const PreparedNet& net, Blockage::Kind kind, Run run,
                  const std::vector<ProcessId>& stuck) {
    Finding finding{kind, std::move(run), stuck};
    if (kind != Blockage::Kind::Livelock) {
        const Marking& marking = finding.run.last;
        const bool is_dead = kind == Blockage::Kind::Deadlock;
        finding.explanation = {
            find_obstacles(net, marking, is_dead ? std::vector<ProcessId>() : stuck),
            waiting_agents(net, marking, stuck)};
    }
    return finding;
}

} // namespace

Finding deadlock_after(const PreparedNet& net, const Run& run) {
    return explained(net, Blockage::Kind::Deadlock, run, unfinished_processes(net, run.last));
}

std::vector<Finding> findings_of(std::span<const Blockage> groups, const StateGraph& graph) {
    if (groups.empty()) {
        return {};
    }
    const ShortestPaths paths(graph);
    std::vector<Finding> findings;
    for (const Blockage& group : groups) {
        checkpoint();
        Finding finding =
            explained(graph.net(), group.kind, run_to(group, graph, paths), group.stuck);
        finding.count = group.count;
        finding.most_steps = paths.to(group.farthest).size();
        findings.push_back(std::move(finding));
    }
    return findings;
}

std::vector<Finding> first_findings(const Blockages& blockages, const StateGraph& graph,
                                    std::size_t most) {
    const std::span<const Blockage> groups = blockages.groups;
    return findings_of(groups.first(std::min(most, groups.size())), graph);
}

std::string_view kind_text(Blockage::Kind kind) {
    if (kind == Blockage::Kind::Deadlock) {
        return "deadlock";
    }
    return kind == Blockage::Kind::Livelock ? "livelock" : "partial deadlock";
}

std::vector<std::string> stuck_names(const PreparedNet& net, const Finding& finding) {
    std::vector<std::string> names;
    for (const ProcessId process : finding.stuck) {
        names.push_back(net.processes[process].name);
    }
    return names;
}

Json finding_json(const PreparedNet& net, const Finding& finding) {
    std::string kind(kind_text(finding.kind));
    std::ranges::replace(kind, ' ', '_');
    Json report{{"kind", kind},
                {"count", finding.count},
                {"most_steps", finding.most_steps},
                {"processes", stuck_names(net, finding)}};
    set_run(report, net, finding.run);
    report["obstacles"] = obstacles_json(net, finding.explanation.obstacles);
    return report;
}

} // namespace tinct
