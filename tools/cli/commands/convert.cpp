#include "testgen/api/commands/convert.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/render/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace tinct {

ExitStatus run_convert(const Arguments& arguments, Console& console, Context& context) {
    Job job(arguments, console, context);
    job.outputs.claim_for_net(arguments.output);
    const ConvertResult result =
        convert(ConvertRequest{job.input, arguments.output, arguments.diagram}, context);

    std::string text = fmt::format("Wrote {}.\n", result.file);
    if (!result.left_out.empty()) {
        text += fmt::format("It leaves out {}.\n", comma_separated(result.left_out));
    }
    console.print(arguments.json ? indented(json_of(result)) : text);
    return ExitStatus::Done;
}

} // namespace tinct
