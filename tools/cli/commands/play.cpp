#include "testgen/api/commands/play.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/render/limit_output.hpp"
#include "tools/render/text.hpp"
#include "tools/render/waits_report.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace tinct {
namespace {

std::string play_text(const PlayResult& result) {
    Table log("rll");
    for (const auto& [time, agent, what] : result.log) {
        log.add({seconds_text(time), agent, what});
    }
    const std::string ending =
        result.deadlock_time ? fmt::format("DEADLOCK at {}.\n", seconds_text(*result.deadlock_time))
                             : "All finish: with these times they do not meet.\n";
    return requirement_text(result.requirement, result.table, result.view) + "\n" +
           log.text("    ") + ending;
}

ExitStatus play_requirement(const Job& job) {
    const PlayRequest request{job.input, job.arguments.requirement.value_or(1)};
    const PlayResult result = play(request, job.context);
    job.console.print(job.arguments.json ? indented(json_of(result))
                                         : fmt::format("{}, requirement {}\n{}", job.title(),
                                                       request.requirement, play_text(result)));
    return status_after(Limit::None, result.deadlock_time.has_value());
}

std::string random_play_text(const Estimate& deadlocks) {
    const auto [low, high] = deadlocks.interval();
    return partial_notice(deadlocks.limit, {}, "there were fewer runs") +
           fmt::format(
               "{} of {} deadlock: {:.2f}%, between {:.2f}% and {:.2f}% with 95% confidence.\n",
               grouped(deadlocks.reached), counted(deadlocks.runs, "run"), 100 * deadlocks.share(),
               100 * low, 100 * high);
}

ExitStatus play_at_random(const Job& job) {
    const Arguments& arguments = job.arguments;
    const RandomPlayRequest request{job.input, *arguments.runs, arguments.starts,
                                    arguments.seed.value_or(1)};
    const RandomPlayResult result = play(request, job.context);
    job.console.print(arguments.json
                          ? indented(json_of(result))
                          : fmt::format("{}, starts {}\n{}", job.title(), arguments.starts,
                                        random_play_text(result.deadlocks)));
    return status_after(result.deadlocks.limit, result.deadlocks.reached > 0);
}

} // namespace

ExitStatus run_play(const Arguments& arguments, Console& console, Context& context) {
    const Job job(arguments, console, context);
    return arguments.runs ? play_at_random(job) : play_requirement(job);
}

} // namespace tinct
