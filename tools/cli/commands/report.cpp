#include "cpn/formats/drawing/net_drawing.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/files.hpp"
#include "tools/cli/inputs.hpp"
#include "tools/render/html/page.hpp"
#include "tools/render/limit_output.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace tinct {

ExitStatus run_report(const Arguments& arguments, Console& console, Context& context) {
    Job job(arguments, console, context);
    job.outputs.protect_suite(arguments.suite);
    job.outputs.claim(arguments.output);
    SurveyRequest request{job.input, job.search_options(), job.suite_choices(), {}, arguments.show};
    if (!arguments.suite.empty()) {
        request.suite = read_suite_input(arguments.suite);
    }
    const SurveyResult result = survey(request, context);

    console.show_progress("drawing");
    const std::string page = report_page(as_drawn(*job.input.net, result.selection),
                                         job.title(result.selection), result);
    const std::string file = save_text(job, page, arguments.output, result.limit != Limit::None);

    Json report{{"file", file}};
    report.update(json_of(result));
    const std::string notice =
        partial_notice(result.limit, {}, "the report is of a part of the state space");
    console.print(arguments.json ? indented(report) : fmt::format("{}Wrote {}.\n", notice, file));
    return status_after(result.limit);
}

} // namespace tinct
