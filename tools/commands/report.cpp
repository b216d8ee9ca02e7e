#include "cpn/source/atomic_file.hpp"
#include "testgen/drawing/net_drawing.hpp"
#include "tools/commands/commands.hpp"
#include "tools/output_checks.hpp"
#include "tools/report/page.hpp"

#include <fmt/core.h>

namespace tinct {

ExitStatus run_report(const Arguments& arguments, Console& console) {
    Job job(arguments, console);
    check_output(arguments.output, job.net);
    check_output(arguments.output, {arguments.suite}, "suite");
    const Survey survey = survey_of(job);
    console.show_progress("drawing");
    const std::string page =
        report_page(as_drawn(job.net, survey.selection), job.title(survey.selection), survey);
    AtomicFile file(arguments.output);
    file.write(page);
    file.commit();

    Json report = Json::object().set("file", arguments.output);
    set_completeness(report, survey.limit, {},
                     survey.has_state_space && survey.limit == Limit::None);
    console.print(arguments.json ? report.text()
                                 : partial_notice(survey.limit, {},
                                                  "the report is of a part of the state space") +
                                       fmt::format("Wrote {}.\n", arguments.output));
    return status_after(survey.limit);
}

} // namespace tinct
