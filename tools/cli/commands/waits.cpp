#include "tools/cli/commands/commands.hpp"
#include "tools/cli/files.hpp"
#include "tools/render/waits_report.hpp"

#include <nlohmann/json.hpp>

namespace tinct {
namespace {

/// The one that `--pick` names, or else the first that is confirmed.
std::optional<NamedRun> chosen_run(const WaitsResult& result, const Arguments& arguments) {
    const std::vector<CycleVerdict>& verdicts = result.verdicts;
    const auto confirmed =
        std::ranges::find(verdicts, CycleVerdict::Result::Confirmed, &CycleVerdict::result);
    const std::size_t position =
        arguments.pick ? *arguments.pick - 1 : confirmed - verdicts.begin();
    if (position >= verdicts.size() || !verdicts[position].run) {
        return std::nullopt;
    }
    return NamedRun{*result.net, arguments.selection, *verdicts[position].run, "deadlock",
                    result.processes_in(position)};
}

} // namespace

ExitStatus run_waits(const Arguments& arguments, Console& console, Context& context) {
    Job job(arguments, console, context);
    claim_trace_files(job);
    const WaitsRequest request{job.input, job.search_options(), arguments.max_cycles,
                               arguments.static_only};
    const WaitsResult result = analyse_waits(request, context);

    const std::string saved = save_trace(job, chosen_run(result, arguments), !result.is_settled());
    console.print(arguments.json ? indented(json_of(result))
                                 : job.title() + "\n" + waits_text(result, arguments.show) + saved);
    if (result.count(CycleVerdict::Result::Confirmed) > 0) {
        return ExitStatus::Finding;
    }
    return result.is_settled() ? ExitStatus::Done : ExitStatus::Partial;
}

} // namespace tinct
