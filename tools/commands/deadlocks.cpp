#include "statespace/analysis/predicates.hpp"
#include "statespace/explore.hpp"
#include "tools/commands/commands.hpp"
#include "tools/output/net_output.hpp"
#include "tools/output/text.hpp"

#include <fmt/core.h>

namespace tinct {
namespace {

std::string verdict(const StateGraph& graph, const DeadMarkings& dead) {
    const std::string states = counted(graph.state_count(), "state");
    if (dead.count() == 0) {
        return fmt::format("No dead marking in {}.\n", states);
    }
    const std::string deadlocks =
        dead.deadlocks.empty() ? "No deadlock" : counted(dead.deadlocks.size(), "deadlock");
    if (!graph.net().final_marking) {
        return fmt::format("{} in {}. The net has no 'final', so every dead marking counts.\n",
                           deadlocks, states);
    }
    return fmt::format("{} in {}. Of {}, {} {} final.\n", deadlocks, states,
                       counted(dead.count(), "dead marking"), grouped(dead.final.size()),
                       dead.final.size() == 1 ? "is" : "are");
}

std::string text_report(const StateGraph& graph, const DeadMarkings& dead, std::size_t shown) {
    std::string text = partial_notice(graph.limit(), fastest_growing(graph),
                                      "there may be deadlocks that it did not see");
    text += verdict(graph, dead);
    const ShortestTraces traces(graph);
    for (std::size_t index = 0; index < shown; ++index) {
        const Trace trace = traces.to(dead.deadlocks[index]);
        text += fmt::format("\nDeadlock {}, after {}:\n{}  stuck in\n{}", index + 1,
                            counted(trace.size(), "step"), trace_text(graph, trace),
                            marking_text(graph.net(), graph.marking(dead.deadlocks[index])));
    }
    if (shown < dead.deadlocks.size()) {
        text +=
            fmt::format("\n{} more; --show lists them.\n", grouped(dead.deadlocks.size() - shown));
    }
    return text;
}

Json json_report(const StateGraph& graph, const DeadMarkings& dead, std::size_t shown) {
    const ShortestTraces traces(graph);
    Json findings = Json::array();
    for (const StateId state : std::span(dead.deadlocks).first(shown)) {
        const Trace trace = traces.to(state);
        findings.add(Json::object()
                         .set("kind", "deadlock")
                         .set("steps", trace.size())
                         .set("trace", trace_json(graph, trace))
                         .set("marking", marking_json(graph.net(), graph.marking(state))));
    }
    Json report = Json::object();
    report.set("states", graph.state_count())
        .set("dead_markings", dead.count())
        .set("deadlocks", dead.deadlocks.size());
    set_completeness(report, graph.limit(), fastest_growing(graph), graph.is_complete());
    return report.set("findings", findings);
}

} // namespace

ExitStatus run_deadlocks(const Arguments& arguments, Console& console) {
    Job job(arguments, console);
    const StateGraph graph = explore(job.prepare(), job.search_options(), job.workers);
    const DeadMarkings dead = find_dead_markings(graph, job.workers);
    const std::size_t shown = std::min(arguments.show, dead.deadlocks.size());
    console.print(arguments.json ? json_report(graph, dead, shown).text()
                                 : job.title() + "\n" + text_report(graph, dead, shown));
    return status_after(graph.limit(), !dead.deadlocks.empty());
}

} // namespace tinct
