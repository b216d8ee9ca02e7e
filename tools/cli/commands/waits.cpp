#include "tools/cli/commands/commands.hpp"
#include "tools/cli/files.hpp"
#include "tools/render/waits_report.hpp"

#include <algorithm>

namespace tinct {
namespace {

/// The one that `--pick` names, or else the first that is confirmed.
std::optional<NamedRun> chosen_run(const WaitsReport& report, const Arguments& arguments) {
    const std::vector<CycleVerdict>& verdicts = report.verdicts;
    const auto confirmed =
        std::ranges::find(verdicts, CycleVerdict::Result::Confirmed, &CycleVerdict::result);
    const std::size_t position =
        arguments.pick ? *arguments.pick - 1 : confirmed - verdicts.begin();
    if (position >= verdicts.size() || !verdicts[position].run) {
        return std::nullopt;
    }
    return NamedRun{report.view.net(), arguments.selection, *verdicts[position].run, "deadlock",
                    report.processes_in(position)};
}

} // namespace

ExitStatus run_waits(const Arguments& arguments, Console& console, Context& context) {
    Job job(arguments, console, context);
    claim_trace_files(job);
    const NetPointer net = job.prepare_agents();
    const AgentView view(*net);
    const AgentStructure structure(view);
    HoldAndWait holds = analyse_holds(structure, arguments.max_cycles);
    StateWaits waits = analyse_state_waits(structure, arguments.max_cycles);
    WaitsReport report{view, std::move(holds), std::move(waits)};
    const std::vector<CandidateCycle> candidate_cycles = report.candidate_cycles();
    report.verdicts = arguments.static_only ? std::vector<CycleVerdict>(candidate_cycles.size())
                                            : examine(candidate_cycles, net, structure,
                                                      job.search_options(), job.context);
    const bool is_settled =
        report.is_complete() && report.count(CycleVerdict::Result::Undecided) == 0;
    const std::string saved = save_trace(job, chosen_run(report, arguments), !is_settled);
    console.print(arguments.json ? waits_json(report).text()
                                 : job.title() + "\n" + waits_text(report, arguments.show) + saved);
    if (report.count(CycleVerdict::Result::Confirmed) > 0) {
        return ExitStatus::Finding;
    }
    return is_settled ? ExitStatus::Done : ExitStatus::Partial;
}

} // namespace tinct
