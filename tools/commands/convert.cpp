#include "cpn/formats/convert.hpp"
#include "cpn/source/files.hpp"
#include "testgen/drawing/agent_drawing.hpp"
#include "testgen/drawing/graphviz.hpp"
#include "tools/commands/commands.hpp"
#include "tools/output/file_format.hpp"
#include "tools/output/text.hpp"

#include <fmt/core.h>

namespace tinct {

namespace {

void draw(const Job& job, const PreparedNet& net) {
    const Arguments& arguments = job.arguments;
    const std::string format = format_of(arguments.output);
    if (format != "svg" && format != "dot") {
        throw InputError(whole(arguments.output), "a diagram is written as an .svg or a .dot file");
    }
    if (!net.agents) {
        throw InputError(whole(arguments.net),
                         "state and activity diagrams show agents, and the net has none");
    }
    const std::string graph =
        (arguments.diagram == "state" ? state_diagram : activity_diagram)(*net.agents);
    AtomicFile file(arguments.output);
    file.write(format == "dot" ? graph : run_graphviz(graph, "-Tsvg"));
    file.commit();
}

} // namespace

ExitStatus run_convert(const Arguments& arguments, Console& console) {
    const Job job(arguments, console);
    job.check_output();
    const NetPointer net = job.prepare();
    std::vector<std::string> left_out;
    if (arguments.diagram.empty()) {
        left_out = convert(job.net, arguments.selection, *net, arguments.output);
    } else {
        draw(job, *net);
    }
    std::string text = fmt::format("Wrote {}.\n", arguments.output);
    text += left_out.empty() ? "" : "It leaves out " + comma_separated(left_out) + ".\n";
    const Json report =
        Json::object().set("file", arguments.output).set("left_out", Json::array_of(left_out));
    console.print(arguments.json ? report.text() : text);
    return ExitStatus::Done;
}

} // namespace tinct
