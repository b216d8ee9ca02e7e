#include "tools/cli/commands/commands.hpp"
#include "tools/cli/files.hpp"
#include "tools/render/deadlocks_report.hpp"
#include "tools/render/finding.hpp"
#include "tools/render/limit_output.hpp"

#include <nlohmann/json.hpp>

namespace tinct {
namespace {

DeadlockSearch deadlock_search_of(const Arguments& arguments) {
    if (!arguments.engine.empty() && !arguments.search.empty() && arguments.search != "auto") {
        throw InputError({}, "--engine is for --search auto, and not for walks");
    }
    if (arguments.search == "auto" || !arguments.engine.empty()) {
        return DeadlockSearch::Auto;
    }
    if (!arguments.search.empty()) {
        return deadlock_search_named(arguments.search).value();
    }
    return arguments.first ? DeadlockSearch::First : DeadlockSearch::Exhaustive;
}

std::optional<NamedRun> picked_run(const DeadlocksResult& result, const Selection& selection) {
    if (!result.picked) {
        return std::nullopt;
    }
    const Finding& finding = *result.picked;
    return NamedRun{*result.net, selection, finding.run, outcome_text(*result.net, finding),
                    finding.stuck};
}

} // namespace

ExitStatus run_deadlocks(const Arguments& arguments, Console& console, Context& context) {
    Job job(arguments, console, context);
    claim_trace_files(job);
    DeadlocksRequest request{job.input, job.search_options(), deadlock_search_of(arguments),
                             arguments.seed.value_or(1), arguments.show};
    request.engine = engine_named(arguments.engine).value();
    if (!arguments.trace_files.empty()) {
        request.pick = arguments.pick.value_or(1);
    }
    const DeadlocksResult result = find_deadlocks(request, context);

    const std::string saved =
        save_trace(job, picked_run(result, arguments.selection), result.is_partial());
    console.print(arguments.json ? indented(json_of(result))
                                 : job.title() + "\n" + deadlocks_text(result) +
                                       clock_advice(*result.net, result.limit) + saved);
    return status_after(!result.is_partial(), result.groups > 0);
}

} // namespace tinct
