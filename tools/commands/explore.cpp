#include "tools/commands/commands.hpp"
#include "tools/output/state_space_report.hpp"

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

ExitStatus run_explore(const Arguments& arguments, Console& console) {
    Job job(arguments, console);
    if (arguments.count_only) {
        const StateCount count = count_states(job.prepare(), job.search_options(), job.workers);
        return print(job, count_report(count), count.limit, count.growth);
    }
    const StateGraph graph = explore(job.prepare(), job.search_options(), job.workers);
    return print(job, state_space_report(graph, arguments.fairness, job.workers), graph.limit(),
                 fastest_growing(graph));
}

} // namespace tinct
