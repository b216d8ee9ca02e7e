#include "statespace/agents/timed_cell.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/render/estimate.hpp"
#include "tools/render/text.hpp"
#include "tools/render/waits_report.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace tinct {
namespace {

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

ExitStatus play_requirement(const Job& job, const AgentStructure& structure) {
    const std::size_t number = job.arguments.requirement.value_or(1);
    const HoldAndWait holds = analyse_holds(structure, number);
    if (holds.requirements.size() < number) {
        throw InputError(whole(job.net.file),
                         fmt::format("there is no requirement {}; 'tinct waits' finds {}", number,
                                     counted(holds.requirements.size(), "circular wait")));
    }
    const TestRequirement& requirement = holds.requirements[number - 1];
    std::vector<Task> tasks;
    for (const Hold& hold : requirement) {
        tasks.push_back({&holds.table.paths[hold.path], hold.start});
    }
    const TimedRun run = play(tasks, structure);
    Table table("rll");
    Json log = Json::array();
    for (const LogEntry& entry : run.log) {
        const std::string& actor = structure.view().actors()[entry.actor].name;
        const std::string what = entry_text(entry, structure.view());
        table.add({seconds_text(entry.time), actor, what});
        log.add(Json::object().set("time", entry.time).set("agent", actor).set("what", what));
    }
    Json report = Json::object().set("deadlock", run.deadlock_time.has_value());
    std::string ending = "All finish: with these times they do not meet.\n";
    if (run.deadlock_time) {
        report.set("time", *run.deadlock_time);
        ending = fmt::format("DEADLOCK at {}.\n", seconds_text(*run.deadlock_time));
    }
    job.console.print(
        job.arguments.json
            ? report.set("log", log).text()
            : fmt::format("{}, requirement {}\n{}\n{}{}", job.title(), number,
                          requirement_text(requirement, holds.table, structure.view()),
                          table.text("    "), ending));
    return status_after(Limit::None, run.deadlock_time.has_value());
}

ExitStatus play_at_random(const Job& job, const AgentStructure& structure) {
    const Arguments& arguments = job.arguments;
    const RequirementTable table = requirement_table(structure);
    if (table.paths.empty() || !table.is_complete) {
        throw InputError(whole(job.net.file), table.paths.empty()
                                                  ? "no agent needs a resource"
                                                  : "an agent has more than 10,000 paths");
    }
    const Estimate result = random_starts(table, structure, read_distribution(arguments.starts),
                                          arguments.seed.value_or(1), *arguments.runs, job.context);
    const auto [low, high] = result.interval();
    Json report = Json::object().set("deadlocks", result.reached);
    set_estimate(report, result);
    const std::string text = fmt::format("{}, starts {}\n{}{} of {} deadlock: {:.2f}%, between "
                                         "{:.2f}% and {:.2f}% with 95% confidence.\n",
                                         job.title(), arguments.starts,
                                         partial_notice(result.limit, {}, "there were fewer runs"),
                                         grouped(result.reached), counted(result.runs, "run"),
                                         100 * result.share(), 100 * low, 100 * high);
    job.console.print(arguments.json ? report.text() : text);
    return status_after(result.limit, result.reached > 0);
}

} // namespace

ExitStatus run_play(const Arguments& arguments, Console& console, Context& context) {
    const Job job(arguments, console, context);
    const NetPointer net = job.prepare_agents();
    const AgentView view(*net);
    const AgentStructure structure(view);
    const auto has_time = [](const Chart& chart) {
        return std::ranges::any_of(chart.states,
                                   [](const ChartState& state) { return state.time.has_value(); });
    };
    if (std::ranges::none_of(view.agents().charts, has_time)) {
        throw InputError(whole(job.net.file), "no state or resource has a time",
                         {"give one with 'for'"});
    }
    return arguments.runs ? play_at_random(job, structure) : play_requirement(job, structure);
}

} // namespace tinct
