#include "cpn/formats/convert.hpp"
#include "tools/commands/commands.hpp"

#include <fmt/core.h>

namespace tinct {

ExitStatus run_convert(const Arguments& arguments, Console& console) {
    const Job job(arguments, console);
    job.check_output();
    const std::vector<std::string> left_out =
        convert(job.net, arguments.selection, *job.prepare(), arguments.output);
    std::string text = fmt::format("Wrote {}.\n", arguments.output);
    for (const std::string& part : left_out) {
        text += fmt::format("Left out: {}.\n", part);
    }
    const Json report =
        Json::object().set("file", arguments.output).set("left_out", Json::array_of(left_out));
    console.print(arguments.json ? report.text() : text);
    return ExitStatus::Done;
}

} // namespace tinct
