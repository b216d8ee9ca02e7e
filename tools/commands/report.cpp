#include "cpn/source/atomic_file.hpp"
#include "testgen/drawing/net_drawing.hpp"
#include "tools/commands/commands.hpp"
#include "tools/output/gaps_output.hpp"
#include "tools/report/page.hpp"

#include <fmt/format.h>

namespace tinct {

ExitStatus run_report(const Arguments& arguments, Console& console) {
    Job job(arguments, console);
    job.outputs.protect_suite(arguments.suite);
    job.outputs.claim(arguments.output);
    const Survey survey = survey_of(job);
    console.show_progress("drawing");
    const std::string page =
        report_page(as_drawn(job.net, survey.selection), job.title(survey.selection), survey);
    const std::string output = job.outputs.file_for(arguments.output, survey.limit != Limit::None);
    AtomicFile file(output);
    file.write(page);
    file.commit();

    Json report = Json::object().set("file", output);
    const SuiteFigures total = survey.total();
    set_gaps(report, total.gaps, total.limit);
    set_completeness(report, survey.limit, {},
                     survey.has_state_space && survey.limit == Limit::None);
    console.print(arguments.json ? report.text()
                                 : partial_notice(survey.limit, {},
                                                  "the report is of a part of the state space") +
                                       fmt::format("Wrote {}.\n", output));
    return status_after(survey.limit);
}

} // namespace tinct
