#include "statespace/explore.hpp"
#include "statespace/analysis/summary.hpp"
#include "tools/commands/commands.hpp"
#include "tools/output/text.hpp"

namespace tinct {
namespace {

/// Figures for both forms of the report.
class Figures {
public:
    void add(std::string_view key, std::string heading, std::uint64_t value) {
        json.set(key, value);
        table.add({std::move(heading), grouped(value)});
    }

    Json json = Json::object();
    Table table{"lr"};
};

ExitStatus print(const Job& job, Figures& figures, Limit limit, const std::string& details) {
    set_completeness(figures.json, limit, limit == Limit::None);
    job.console.print(job.arguments.json
                          ? figures.json.text()
                          : job.title() + "\n" +
                                partial_notice(limit, "the figures describe only a part") +
                                figures.table.text() + details);
    return status_after(limit);
}

ExitStatus count(Job& job) {
    const StateCount result = count_states(job.prepare(), job.search_options(), job.workers);
    Figures figures;
    figures.add("states", "states", result.states);
    figures.add("arcs", "arcs", result.arcs);
    figures.add("dead_markings", "dead markings", result.dead_markings);
    return print(job, figures, result.limit, "");
}

ExitStatus report(Job& job) {
    const StateGraph graph = explore(job.prepare(), job.search_options(), job.workers);
    const PreparedNet& net = graph.net();
    const Summary summary = summarise(graph, job.workers);
    Figures figures;
    figures.add("states", "states", graph.state_count());
    figures.add("arcs", "arcs", graph.arc_count());
    figures.add("state_pairs", "state pairs", summary.state_pairs);
    figures.add("events", "events", graph.events().size());
    figures.add("components", "components", summary.components);
    figures.add("dead_markings", "dead markings", summary.dead_markings.count());
    figures.add("deadlocks", "deadlocks", summary.dead_markings.deadlocks.size());
    Json goals = Json::object();
    for (std::size_t goal = 0; goal < net.goals.size(); ++goal) {
        goals.set(net.goals[goal].name.text, summary.goal_pairs[goal]);
        figures.table.add(
            {"pairs of goal " + net.goals[goal].name.text, grouped(summary.goal_pairs[goal])});
    }
    figures.json.set("goals", goals);
    std::vector<std::string> unseen;
    for (const TransitionId transition : summary.unseen_transitions) {
        unseen.push_back(net.transitions[transition].name.text);
    }
    std::string details;
    if (graph.is_complete()) {
        figures.json.set("dead_transitions", Json::array_of(unseen));
        details = unseen.empty() ? "" : "Dead transitions: " + comma_separated(unseen) + "\n";
    }
    return print(job, figures, graph.limit(), details);
}

} // namespace

ExitStatus run_explore(const Arguments& arguments, Console& console) {
    Job job(arguments, console);
    return arguments.count_only ? count(job) : report(job);
}

} // namespace tinct
