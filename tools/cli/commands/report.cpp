#include "tools/cli/commands/commands.hpp"
#include "tools/cli/files.hpp"
#include "tools/cli/graph_free_command.hpp"
#include "tools/cli/inputs.hpp"
#include "tools/render/html/page.hpp"
#include "tools/render/html/summary.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace tinct {
namespace {

/// A report always searches, so what can be had without a graph is its suite.
std::string suite_command_instead(const Job& job, const SurveyResult& result) {
    if (!job.arguments.suite.empty() || result.total().walks) {
        return {};
    }
    return graph_free_generate(job, result.limit, {result.selection, result.criteria, ""}, "");
}

} // namespace

ExitStatus run_report(const Arguments& arguments, Console& console, Context& context) {
    Job job(arguments, console, context);
    job.outputs.protect_suite(arguments.suite);
    job.outputs.claim(arguments.output);
    SurveyRequest request{job.input, job.search_options(), job.suite_choices(), {}, arguments.show};
    request.runs = arguments.runs.value_or(request.runs);
    request.each_run = {arguments.steps_of_a_run(request.each_run.most_steps),
                        {},
                        arguments.stop_time,
                        arguments.warm_up.value_or(0)};
    if (!arguments.suite.empty()) {
        request.suite = read_suite_input(arguments.suite);
    }
    SurveyResult result = survey(request, context);
    const std::string instead = suite_command_instead(job, result);
    const std::string page =
        page_within_limits(*job.input.net, job.title(result.selection), result, nullptr, context);
    const std::string file = save_text(job, page, arguments.output, result.limit != Limit::None);

    Json report{{"file", file}};
    report.update(json_of(result));
    const std::string offer = offer_command(instead, report);
    const std::string notice = extent_text(result);
    console.print(arguments.json ? indented(report)
                                 : fmt::format("{}Wrote {}.\n{}", notice, file, offer));
    return status_after(result.limit);
}

} // namespace tinct
