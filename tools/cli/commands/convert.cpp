#include "cpn/formats/convert/convert.hpp"
#include "cpn/formats/drawing/agent_drawing.hpp"
#include "cpn/formats/drawing/graphviz.hpp"
#include "cpn/formats/drawing/net_drawing.hpp"
#include "cpn/source/atomic_file.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/render/file_format.hpp"
#include "tools/render/text.hpp"

#include <fmt/format.h>

namespace tinct {

namespace {

std::string net_drawing(const Net& net, const std::string& format) {
    const std::vector<PageDrawing> pages = draw_pages(net);
    std::string graphs;
    for (const PageDrawing& page : pages) {
        if (page.graph.empty()) {
            throw InputError(whole(net.file, page.name),
                             fmt::format("a page is drawn with up to {} nodes and {} arcs",
                                         most_drawn_nodes, 4 * most_drawn_nodes));
        }
        graphs += page.graph;
    }
    return format == "dot" ? graphs : svg_of_pages(pages);
}

std::string agent_drawing(const Net& net, const std::string& kind, const std::string& format) {
    if (!net.agents) {
        throw InputError(whole(net.file),
                         "state and activity diagrams show agents, and the net has none");
    }
    const std::string graph = (kind == "state" ? state_diagram : activity_diagram)(*net.agents);
    return format == "dot" ? graph : run_graphviz(graph, "-Tsvg");
}

void draw(const Job& job, const std::string& format) {
    const Arguments& arguments = job.arguments;
    if (format != "svg" && format != "dot") {
        throw InputError(whole(arguments.output), "a diagram is written as an .svg or a .dot file");
    }
    const std::string drawing = arguments.diagram.empty()
                                    ? net_drawing(as_drawn(job.net, arguments.selection), format)
                                    : agent_drawing(job.net, arguments.diagram, format);
    AtomicFile file(arguments.output);
    file.write(drawing);
    file.commit();
}

} // namespace

ExitStatus run_convert(const Arguments& arguments, Console& console, Context& context) {
    Job job(arguments, console, context);
    job.outputs.claim_for_net(arguments.output);
    const NetPointer net = job.prepare();
    std::vector<std::string> left_out;
    const std::string format = format_of(arguments.output);
    if (arguments.diagram.empty() && format != "svg" && format != "dot") {
        left_out = convert(job.net, arguments.selection, *net, arguments.output);
    } else {
        draw(job, format);
    }
    std::string text = fmt::format("Wrote {}.\n", arguments.output);
    text += left_out.empty() ? "" : "It leaves out " + comma_separated(left_out) + ".\n";
    const Json report =
        Json::object().set("file", arguments.output).set("left_out", Json::array_of(left_out));
    console.print(arguments.json ? report.text() : text);
    return ExitStatus::Done;
}

} // namespace tinct
