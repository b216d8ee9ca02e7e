#include "statespace/waits/timed_cell.hpp"
#include "tools/commands/commands.hpp"
#include "tools/output/estimate.hpp"
#include "tools/output/text.hpp"
#include "tools/output/waits_report.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace tinct {
namespace {

std::string happening_text(const Happening& happening, const Cast& cast) {
    // In the order of `Happening::Kind`.
    constexpr std::array verbs{"takes ",
                               "waits for ",
                               "finishes",
                               "queries ",
                               "replies 'active' to ",
                               "replies 'idle' to ",
                               "declares a deadlock of "};
    std::vector<std::string> objects;
    for (const std::size_t resource : happening.resources) {
        objects.push_back(cast.agents().resources[resource].name.text);
    }
    for (const ActorId other : happening.others) {
        objects.push_back(cast.actors()[other].name);
    }
    return verbs.at(static_cast<std::size_t>(happening.kind)) + comma_separated(objects);
}

ExitStatus play_requirement(const Job& job, const Facts& facts) {
    const std::size_t number = job.arguments.requirement.value_or(1);
    const HoldAndWait holds = analyse_holds(facts, number);
    if (holds.requirements.size() < number) {
        throw InputError(whole(job.net.file),
                         fmt::format("there is no requirement {}; 'tinct waits' finds {}", number,
                                     counted(holds.requirements.size(), "circular wait")));
    }
    const TestRequirement& requirement = holds.requirements[number - 1];
    std::vector<Errand> errands;
    for (const Hold& hold : requirement) {
        errands.push_back({&holds.table.paths[hold.path], hold.start});
    }
    const TimedRun run = play(errands, facts);
    Table table("rll");
    Json log = Json::array();
    for (const Happening& happening : run.happenings) {
        const std::string& actor = facts.cast().actors()[happening.actor].name;
        const std::string what = happening_text(happening, facts.cast());
        table.add({seconds_text(happening.time), actor, what});
        log.add(Json::object().set("time", happening.time).set("agent", actor).set("what", what));
    }
    Json report = Json::object().set("deadlock", run.deadlock_time.has_value());
    std::string ending = "All finish: with these times they do not meet.\n";
    if (run.deadlock_time) {
        report.set("time", *run.deadlock_time);
        ending = fmt::format("DEADLOCK at {}.\n", seconds_text(*run.deadlock_time));
    }
    job.console.print(job.arguments.json
                          ? report.set("log", log).text()
                          : fmt::format("{}, requirement {}\n{}\n{}{}", job.title(), number,
                                        requirement_text(requirement, holds.table, facts.cast()),
                                        table.text("    "), ending));
    return status_after(Limit::None, run.deadlock_time.has_value());
}

ExitStatus play_at_random(const Job& job, const Facts& facts) {
    const Arguments& arguments = job.arguments;
    const RequirementTable table = requirement_table(facts);
    if (table.paths.empty() || !table.is_complete) {
        throw InputError(whole(job.net.file), table.paths.empty()
                                                  ? "no agent needs a resource"
                                                  : "an agent has more than 10,000 paths");
    }
    const Estimate result =
        random_starts(table, facts, read_distribution(arguments.starts), arguments.seed.value_or(1),
                      *arguments.runs, job.search_options("run"));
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

ExitStatus run_play(const Arguments& arguments, Console& console) {
    const Job job(arguments, console);
    const NetPointer net = job.prepare_agents();
    const Cast cast(*net);
    const Facts facts(cast);
    const auto has_time = [](const Chart& chart) {
        return std::ranges::any_of(chart.states,
                                   [](const ChartState& state) { return state.time.has_value(); });
    };
    if (std::ranges::none_of(cast.agents().charts, has_time)) {
        throw InputError(whole(job.net.file), "no state or resource has a time",
                         {"give one with 'for'"});
    }
    return arguments.runs ? play_at_random(job, facts) : play_requirement(job, facts);
}

} // namespace tinct
