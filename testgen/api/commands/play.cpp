#include "testgen/api/commands/play.hpp"

#include "cpn/text/wording.hpp"
#include "testgen/api/common/estimate_json.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

namespace tinct {
namespace {

void require_times(const AgentView& view, const Net& net) {
    const auto has_time = [](const Chart& chart) {
        return std::ranges::any_of(chart.states,
                                   [](const ChartState& state) { return state.time.has_value(); });
    };
    if (std::ranges::none_of(view.agents().charts, has_time)) {
        throw InputError(whole(net.file), "no state or resource has a time",
                         {"give one with 'for'"});
    }
}

std::string entry_text(const LogEntry& entry, const AgentView& view) {
    // In the order of `LogEntry::Kind`.
    constexpr std::array verbs{"takes ",
                               "waits for ",
                               "finishes",
                               "queries ",
                               "replies 'active' to ",
                               "replies 'idle' to ",
                               "declares a deadlock of "};
    std::vector<std::string> objects;
    for (const std::size_t resource : entry.resources) {
        objects.push_back(view.agents().resources[resource].name.text);
    }
    for (const ActorId other : entry.others) {
        objects.push_back(view.actors()[other].name);
    }
    return verbs.at(static_cast<std::size_t>(entry.kind)) + comma_separated(objects);
}

} // namespace

PlayResult play(const PlayRequest& request, Context& /*context*/) {
    const NetPointer net = request.input.prepare_agents();
    const AgentView view(*net);
    const AgentStructure structure(view);
    require_times(view, *request.input.net);

    const HoldAndWait holds = analyse_holds(structure, request.requirement);
    if (request.requirement - 1 >= holds.requirements.size()) {
        throw InputError(whole(request.input.net->file),
                         fmt::format("there is no requirement {}; 'tinct waits' finds {}",
                                     request.requirement,
                                     counted(holds.requirements.size(), "circular wait")));
    }
    const TestRequirement& requirement = holds.requirements[request.requirement - 1];
    std::vector<Task> tasks;
    for (const Hold& hold : requirement) {
        tasks.push_back({&holds.table.paths[hold.path], hold.start});
    }

    const TimedRun run = play(tasks, structure);
    PlayResult result{net, view, holds.table, requirement, run.deadlock_time};
    for (const LogEntry& entry : run.log) {
        result.log.push_back(
            {entry.time, view.actors()[entry.actor].name, entry_text(entry, view)});
    }
    return result;
}

Json json_of(const PlayResult& result) {
    Json report{{"deadlock", result.deadlock_time.has_value()}};
    if (result.deadlock_time) {
        report["time"] = *result.deadlock_time;
    }
    Json& log = report["log"] = Json::array();
    for (const auto& [time, agent, what] : result.log) {
        log.push_back({{"time", time}, {"agent", agent}, {"what", what}});
    }
    return report;
}

RandomPlayResult play(const RandomPlayRequest& request, Context& context) {
    const NetPointer net = request.input.prepare_agents();
    const AgentView view(*net);
    const AgentStructure structure(view);
    require_times(view, *request.input.net);

    const RequirementTable table = requirement_table(structure);
    if (table.paths.empty() || !table.is_complete) {
        throw InputError(whole(request.input.net->file),
                         table.paths.empty() ? "no agent needs a resource"
                                             : "an agent has more than 10,000 paths");
    }
    return {random_starts(table, structure, read_distribution(request.starts), request.seed,
                          request.runs, context)};
}

Json json_of(const RandomPlayResult& result) {
    Json report{{"deadlocks", result.deadlocks.reached}};
    set_estimate(report, result.deadlocks);
    return report;
}

} // namespace tinct
