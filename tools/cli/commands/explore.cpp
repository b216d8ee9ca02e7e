#include "statespace/check/explicit_engines.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/render/state_space_report.hpp"

namespace tinct {
namespace {

ExitStatus print(const Job& job, Report report, Limit limit, const std::vector<Growth>& growth) {
    set_completeness(report.json, limit, growth, limit == Limit::None);
    const std::string notice = partial_notice(limit, growth, "the figures describe only a part");
    job.console.print(job.arguments.json ? report.json.text()
                                         : job.title() + "\n" + notice + report.text);
    return status_after(limit);
}

} // namespace

ExitStatus run_explore(const Arguments& arguments, Console& console, Context& context) {
    Job job(arguments, console, context);
    if (arguments.count_only) {
        const CountingEngine engine(job.prepare(), job.search_options());
        const StateCount count =
            engine.answer({CountQuery()}, job.context).verdicts[0].count.value();
        return print(job, count_report(count), count.limit, count.growth);
    }
    const StateGraph graph = explore(job.prepare(), job.search_options(), job.context);
    return print(job, state_space_report(graph, arguments.fairness, job.context), graph.limit(),
                 fastest_growing(graph));
}

} // namespace tinct
