#include "tools/commands/commands.hpp"
#include "tools/files.hpp"
#include "tools/output/waits_report.hpp"

#include <algorithm>

namespace tinct {
namespace {

/// The one that `--pick` names, or else the first that is confirmed.
std::optional<NamedRun> chosen_run(const WaitsReport& report, const Arguments& arguments) {
    const std::vector<Inquest>& inquests = report.inquests;
    const auto confirmed =
        std::ranges::find(inquests, Inquest::Result::Confirmed, &Inquest::result);
    const std::size_t position =
        arguments.pick ? *arguments.pick - 1 : confirmed - inquests.begin();
    if (position >= inquests.size() || !inquests[position].run) {
        return std::nullopt;
    }
    return NamedRun{report.cast.net(), arguments.selection, *inquests[position].run, "deadlock",
                    report.processes_in(position)};
}

} // namespace

ExitStatus run_waits(const Arguments& arguments, Console& console) {
    Job job(arguments, console);
    claim_trace_files(job);
    const NetPointer net = job.prepare_agents();
    const Cast cast(*net);
    const Facts facts(cast);
    HoldAndWait holds = analyse_holds(facts, arguments.max_cycles);
    StateWaits waits = analyse_state_waits(facts, arguments.max_cycles);
    WaitsReport report{cast, std::move(holds), std::move(waits)};
    const std::vector<Suspicion> suspicions = report.suspicions();
    report.inquests = arguments.static_only
                          ? std::vector<Inquest>(suspicions.size())
                          : examine(suspicions, net, facts, job.search_options(), job.workers);
    const bool is_settled = report.is_complete() && report.count(Inquest::Result::Undecided) == 0;
    const std::string saved = save_trace(job, chosen_run(report, arguments), !is_settled);
    console.print(arguments.json ? waits_json(report).text()
                                 : job.title() + "\n" + waits_text(report, arguments.show) + saved);
    if (report.count(Inquest::Result::Confirmed) > 0) {
        return ExitStatus::Finding;
    }
    return is_settled ? ExitStatus::Done : ExitStatus::Partial;
}

} // namespace tinct
