#include "testgen/api/commands/simulate.hpp"
#include "testgen/api/commands/replay.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/files.hpp"
#include "tools/cli/inputs.hpp"
#include "tools/cli/prompt.hpp"
#include "tools/render/limit_output.hpp"
#include "tools/render/measures_output.hpp"
#include "tools/render/run_output.hpp"
#include "tools/render/simulation_report.hpp"
#include "tools/render/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace tinct {
namespace {

SimulateRequest simulate_request(const Job& job) {
    SimulateRequest request{job.input};
    request.seed = job.arguments.seed.value_or(request.seed);
    request.most_steps =
        job.arguments.max_steps.value_or(job.arguments.steps_of_a_run(request.most_steps));
    request.stop_time = job.arguments.stop_time;
    request.warm_up = job.arguments.warm_up.value_or(0);
    request.until = job.arguments.until;
    return request;
}

ExitStatus run_once(Job& job) {
    const Arguments& arguments = job.arguments;
    const SimulateResult result = simulate(simulate_request(job), job.context);

    const std::string words = stop_text(result, arguments.until);
    const std::string saved =
        save_trace(job, NamedRun{*result.net, arguments.selection, result.run, words},
                   result.limit != Limit::None);
    if (arguments.json) {
        job.console.print(indented(json_of(result)));
    } else {
        job.console.print(fmt::format("{}, seed {}\n{}{}After {} the run {}.\n{}", job.title(),
                                      result.seed,
                                      partial_notice(result.limit, {}, "the run is cut short"),
                                      ending_text(*result.net, result.run, result.deadlock),
                                      counted(result.run.steps.size(), "step"), words,
                                      measures_text(result.statistics) + saved));
    }
    return status_after(result.limit, result.deadlock.has_value());
}

ExitStatus run_many(Job& job) {
    const Arguments& arguments = job.arguments;
    const EstimateRequest request{simulate_request(job), arguments.runs.value(),
                                  !arguments.trace_files.empty()};
    job.outputs.claim(arguments.csv);
    const EstimateResult result = estimate(request, job.context);

    std::optional<NamedRun> example;
    if (result.example) {
        example.emplace(NamedRun{*result.net, arguments.selection, *result.example,
                                 "reached " + result.condition});
    }
    const bool is_partial = result.estimate.limit != Limit::None;
    std::string saved = save_trace(job, example, is_partial);
    if (!arguments.csv.empty()) {
        const std::string table = measures_csv(result.estimate.statistics);
        saved += fmt::format("Wrote {}.\n", save_text(job, table, arguments.csv, is_partial));
    }
    const std::string text =
        estimate_text(result.estimate, result.condition, request.each.most_steps);
    job.console.print(arguments.json ? indented(json_of(result))
                                     : job.title() + "\n" + text + saved);
    return status_after(result.estimate.limit);
}

ExitStatus converse(Job& job, const PreparedNet& net, const Selection& selection,
                    const std::vector<Run::Step>& steps) {
    const Run run = run_prompt(job, net, selection, steps);
    job.console.print(save_trace(job, NamedRun{net, selection, run, ""}));
    return ExitStatus::Done;
}

ExitStatus replay_test(Job& job) {
    const Arguments& arguments = job.arguments;
    const ReplayRequest request{job.input, read_chosen_tests(arguments.suite, arguments)};
    if (arguments.seed && !arguments.interactive) {
        throw InputError(
            {}, "a replay makes no random choice; --seed is for the prompt of --interactive");
    }
    const ReplayResult result = replay(request, job.context);

    const PreparedNet& net = *result.net;
    const std::string title =
        fmt::format("{}, test {}\n", job.title(result.selection), result.test);
    if (arguments.interactive) {
        job.console.print(title + run_text(net, result.run) + validity_text(result));
        return converse(job, net, result.selection, result.run.steps);
    }
    const std::string saved = save_trace(
        job, NamedRun{net, result.selection, result.run, result.deadlock ? "deadlock" : ""});
    job.console.print(arguments.json ? indented(json_of(result))
                                     : title + ending_text(net, result.run, result.deadlock) +
                                           validity_text(result) + saved);
    return status_after(Limit::None, result.fault || result.deadlock);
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
    const bool asks_for_a_run = arguments.seed || arguments.max_steps || arguments.stop_time ||
                                arguments.warm_up || !arguments.until.empty() || arguments.json;
    if (asks_for_a_run && !arguments.interactive) {
        return run_once(job);
    }
    const NetPointer net = job.input.prepare();
    console.print(job.title() + "\n");
    return converse(job, *net, arguments.selection, {});
}

} // namespace tinct
