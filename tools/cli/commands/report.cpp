#include "cpn/formats/drawing/net_drawing.hpp"
#include "cpn/source/atomic_file.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/render/gaps_output.hpp"
#include "tools/render/html/page.hpp"

#include <fmt/format.h>

namespace tinct {

ExitStatus run_report(const Arguments& arguments, Console& console, Context& context) {
    Job job(arguments, console, context);
    job.outputs.protect_suite(arguments.suite);
    job.outputs.claim(arguments.output);
    const ReportContent content = content_of(job);
    console.show_progress("drawing");
    const std::string page =
        report_page(as_drawn(job.net, content.selection), job.title(content.selection), content);
    const std::string output = job.outputs.file_for(arguments.output, content.limit != Limit::None);
    AtomicFile file(output);
    file.write(page);
    file.commit();

    Json report = Json::object().set("file", output);
    const SuiteFigures total = content.total();
    set_gaps(report, total.gaps, total.limit);
    set_completeness(report, content.limit, {},
                     content.has_state_space && content.limit == Limit::None);
    console.print(arguments.json ? report.text()
                                 : partial_notice(content.limit, {},
                                                  "the report is of a part of the state space") +
                                       fmt::format("Wrote {}.\n", output));
    return status_after(content.limit);
}

} // namespace tinct
