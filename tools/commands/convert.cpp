#include "cpn/formats/convert.hpp"
#include "tools/commands/commands.hpp"
#include "tools/output/text.hpp"

#include <fmt/core.h>

namespace tinct {

ExitStatus run_convert(const Arguments& arguments, Console& console) {
    const Job job(arguments, console);
    job.check_output();
    const std::vector<std::string> left_out =
        convert(job.net, arguments.selection, *job.prepare(), arguments.output);
    std::string text = fmt::format("Wrote {}.\n", arguments.output);
    text += left_out.empty() ? "" : "It leaves out " + comma_separated(left_out) + ".\n";
    const Json report =
        Json::object().set("file", arguments.output).set("left_out", Json::array_of(left_out));
    console.print(arguments.json ? report.text() : text);
    return ExitStatus::Done;
}

} // namespace tinct
