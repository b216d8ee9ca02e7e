#include "tools/render/simulation_report.hpp"

#include "tools/render/limit_output.hpp"
#include "tools/render/measures_output.hpp"
#include "tools/render/net_output.hpp"
#include "tools/render/run_output.hpp"
#include "tools/render/text.hpp"

#include <fmt/format.h>

namespace tinct {

std::string stop_text(const SimulateResult& result, const std::string& until) {
    switch (result.stop) {
    case Stop::Reached:
        return "reached " + until;
    case Stop::Deadlock:
        return "came to a deadlock";
    case Stop::Final:
        return "came to a final marking";
    case Stop::StepLimit:
        return "was still going";
    case Stop::StopTime:
        return "came to the stopping time";
    case Stop::Breakpoint:
        return "met the breakpoint " + result.breakpoint;
    default:
        return "was stopped";
    }
}

std::string ending_text(const PreparedNet& net, const Run& run,
                        const std::optional<Explanation>& deadlock) {
    return run_text(net, run) + (deadlock ? "  stuck in\n" : "  ending in\n") +
           marking_text(net, run.last) +
           (deadlock ? "  because\n" + explanation_text(net, *deadlock) : "");
}

std::string measures_text(const std::vector<Statistic>& statistics) {
    return statistics.empty() ? "" : "\n" + terminal_text(measures_sheet(statistics));
}

std::string estimate_text(const Estimate& result, const std::string& until,
                          std::uint64_t most_steps) {
    const auto [low, high] = result.interval();
    std::string text = partial_notice(result.limit, {}, "there are fewer runs than were asked for");
    text += fmt::format(
        "{} of {} reached {}: {:.4g}%, with 95% confidence between {:.4g}% and {:.4g}%.\n",
        grouped(result.reached), counted(result.runs, "run"), until, 100 * result.share(),
        100 * low, 100 * high);
    if (result.cut_short > 0) {
        text += fmt::format(
            "{} had not reached it and could still go on after {}; --max-steps allows more.\n",
            counted(result.cut_short, "run"), counted(most_steps, "step"));
    }
    if (result.at_breakpoint > 0) {
        text += counted(result.at_breakpoint, "run") + " met a breakpoint.\n";
    }
    if (result.example_seed) {
        text +=
            fmt::format("--seed {} without --runs repeats one that did.\n", *result.example_seed);
    }
    return text + measures_text(result.statistics);
}

std::string validity_text(const ReplayResult& result) {
    if (result.fault) {
        return fmt::format("INVALID at step {}: {}.\n", result.fault->step, result.fault->cause);
    }
    return fmt::format("The test replays to its end, after {}.\n",
                       counted(result.run.steps.size(), "step"));
}

} // namespace tinct
