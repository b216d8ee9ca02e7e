#include "cpn/net/language/requirement_reader.hpp"
#include "cpn/source/encoding.hpp"
#include "statespace/search/simulation.hpp"
#include "testgen/suite/checker/replayer.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/files.hpp"
#include "tools/cli/prompt.hpp"
#include "tools/cli/request.hpp"
#include "tools/cli/test_choice.hpp"
#include "tools/render/estimate.hpp"
#include "tools/render/net_output.hpp"
#include "tools/render/run_output.hpp"
#include "tools/render/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

/// A net, and what stops its random runs.
struct Experiment {
    NetPointer net;
    RunOptions run;
};

/// The condition is compiled as the net's only property.
Experiment experiment_of(const Job& job, const std::string& until) {
    RunOptions run;
    run.most_steps = job.arguments.max_steps.value_or(run.most_steps);
    if (until.empty()) {
        return {job.prepare(), run};
    }
    Net net = job.net;
    net.properties = {read_query(make_source("--until", to_utf8(until)), net.fixities)};
    const NetPointer prepared = job.prepare(net, job.arguments.selection);
    const PreparedFormula* condition = &prepared->properties[0].formula;
    if (is_temporal(*condition)) {
        throw InputError(condition->span, "this must be a condition on one marking",
                         {"'tinct verify' checks temporal properties"});
    }
    run.until = [condition](Situation& situation, Evaluator& evaluator) {
        return holds(*condition, situation, evaluator);
    };
    return {prepared, run};
}

/// For JSON, and for people.
std::pair<std::string, std::string> stop_words(Stop stop, const Arguments& arguments) {
    switch (stop) {
    case Stop::Reached:
        return {"reached", "reached " + arguments.until};
    case Stop::Deadlock:
        return {"deadlock", "came to a deadlock"};
    case Stop::Final:
        return {"final", "came to a final marking"};
    case Stop::StepLimit:
        return {"max_steps", "was still going"};
    default:
        return {"limit", "was stopped"};
    }
}

std::string ending_text(const PreparedNet& net, const Run& run,
                        const std::optional<std::vector<Obstacle>>& obstacles) {
    return run_text(net, run) + (obstacles ? "  stuck in\n" : "  ending in\n") +
           marking_text(net, run.last) +
           (obstacles ? "  because\n" + why_stuck_text(net, run.last, *obstacles) : "");
}

ExitStatus run_once(Job& job) {
    const Arguments& arguments = job.arguments;
    const auto [net, options] = experiment_of(job, arguments.until);
    const std::uint64_t seed = arguments.seed.value_or(1);
    const auto [run, stop, limit, obstacles] = simulate(*net, seed, options, job.context);
    const auto [key, words] = stop_words(stop, arguments);
    const std::string saved =
        save_trace(job, NamedRun{*net, arguments.selection, run, words}, limit != Limit::None);
    if (arguments.json) {
        Json report = Json::object().set("seed", seed).set("stop", key);
        set_completeness(report, limit, {}, limit == Limit::None);
        set_run(report, *net, run);
        job.console.print(report.text());
    } else {
        job.console.print(fmt::format("{}, seed {}\n{}{}After {} the run {}.\n{}", job.title(),
                                      seed, partial_notice(limit, {}, "the run is cut short"),
                                      ending_text(*net, run, obstacles),
                                      counted(run.steps.size(), "step"), words, saved));
    }
    return status_after(limit, obstacles.has_value());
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
    if (result.example_seed) {
        text +=
            fmt::format("--seed {} without --runs repeats one that did.\n", *result.example_seed);
    }
    return text;
}

Json estimate_json(const Estimate& result) {
    Json report = Json::object().set("reached", result.reached);
    set_estimate(report, result);
    report.set("cut_short", result.cut_short);
    if (result.example_seed) {
        report.set("example_seed", *result.example_seed);
    }
    return report;
}

ExitStatus run_many(Job& job) {
    const Arguments& arguments = job.arguments;
    const std::string until = arguments.until.empty() ? "deadlock" : arguments.until;
    const auto [net, options] = experiment_of(job, until);
    const Estimate result =
        estimate(*net, arguments.seed.value_or(1), arguments.runs.value(), options, job.context);
    std::string saved;
    if (result.example_seed && !arguments.trace_files.empty()) {
        const Run example = simulate(*net, *result.example_seed, options, job.context).run;
        saved = save_trace(job, NamedRun{*net, arguments.selection, example, "reached " + until},
                           result.limit != Limit::None);
    } else {
        saved = save_trace(job, std::nullopt);
    }
    job.console.print(arguments.json
                          ? estimate_json(result).text()
                          : job.title() + "\n" + estimate_text(result, until, options.most_steps) +
                                saved);
    return status_after(result.limit);
}

ExitStatus converse(Job& job, const PreparedNet& net, const Selection& selection,
                    const std::vector<Run::Step>& steps) {
    const Run run = run_prompt(job, net, selection, steps);
    job.console.print(save_trace(job, NamedRun{net, selection, run, ""}));
    return ExitStatus::Done;
}

ExitStatus replay_test(Job& job) {
    const Arguments& arguments = job.arguments;
    const SuitePart part =
        part_of_only_test(chosen_tests(arguments.suite, arguments), arguments.suite);
    if (arguments.seed && !arguments.interactive) {
        throw InputError(
            {}, "a replay makes no random choice; --seed is for the prompt of --interactive");
    }
    const Selection selection = selection_of(part, arguments);
    const NetPointer net = job.prepare(selection);
    if (!net->impurities.empty()) {
        throw InputError(net->impurities[0].span,
                         "a net with chance or references cannot follow a trace",
                         {"--seed repeats one of its runs"});
    }
    Replayer replayer(*net, part);
    const auto [moves, fault] = replayer.replay(part.tests[0]);
    Run run = run_of(moves, replayer);
    run.loop = fault ? std::nullopt : part.tests[0].loop;
    const std::string title =
        fmt::format("{}, test {}\n", job.title(selection), part.tests[0].name);
    const std::string verdict =
        fault ? fmt::format("INVALID at step {}: {}.\n", fault->step, fault->cause)
              : fmt::format("The test replays to its end, after {}.\n",
                            counted(moves.size(), "step"));
    if (arguments.interactive) {
        job.console.print(title + run_text(*net, run) + verdict);
        return converse(job, *net, selection, run.steps);
    }
    const bool is_deadlock = ending_of(*net, run.last) == Ending::Deadlock;
    const auto obstacles =
        is_deadlock ? std::optional(find_obstacles(*net, run.last)) : std::nullopt;
    Json report = Json::object().set("test", part.tests[0].name).set("valid", !fault);
    if (fault) {
        report.set("step", fault->step).set("cause", fault->cause);
    }
    set_run(report, *net, run);
    const std::string saved =
        save_trace(job, NamedRun{*net, selection, run, is_deadlock ? "deadlock" : ""});
    job.console.print(arguments.json ? report.text()
                                     : title + ending_text(*net, run, obstacles) + verdict + saved);
    return status_after(Limit::None, fault || is_deadlock);
}

} // namespace

ExitStatus run_simulate(const Arguments& arguments, Console& console, Context& context) {
    Job job(arguments, console, context);
    claim_trace_files(job);
    if (!arguments.suite.empty()) {
        return replay_test(job);
    }
    if (arguments.runs) {
        return run_many(job);
    }
    const bool asks_for_a_run =
        arguments.seed || arguments.max_steps || !arguments.until.empty() || arguments.json;
    if (asks_for_a_run && !arguments.interactive) {
        return run_once(job);
    }
    const NetPointer net = job.prepare();
    console.print(job.title() + "\n");
    return converse(job, *net, arguments.selection, {});
}

} // namespace tinct
