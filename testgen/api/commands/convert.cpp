#include "testgen/api/commands/convert.hpp"

#include "cpn/formats/convert/convert.hpp"
#include "cpn/formats/drawing/agent_drawing.hpp"
#include "cpn/formats/drawing/graphviz.hpp"
#include "cpn/formats/drawing/net_drawing.hpp"
#include "cpn/formats/pnml/writer.hpp"
#include "cpn/source/atomic_file.hpp"
#include "cpn/source/files.hpp"
#include "cpn/text/wording.hpp"
#include "statespace/structure/unfolding.hpp"
#include "testgen/api/common/file_format.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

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

void draw(const ConvertRequest& request, const std::string& format) {
    const Net& net = *request.input.net;
    if (format != "svg" && format != "dot") {
        throw InputError(whole(request.file), "a diagram is written as an .svg or a .dot file");
    }
    const std::string drawing = request.diagram.empty()
                                    ? net_drawing(as_drawn(net, request.input.selection), format)
                                    : agent_drawing(net, request.diagram, format);
    AtomicFile file(request.file);
    file.write(drawing);
    file.commit();
}

Unfolding unfolding_to_write(const NetPointer& net) {
    std::string reason = "the net has priorities";
    try {
        if (Unfolding unfolding = unfold(net); !unfolding.coloured->has_priorities()) {
            return unfolding;
        }
    } catch (const Inapplicable& refusal) {
        reason = refusal.reason;
    }
    throw InputError(whole(net->file), "no place/transition net can be written, because " + reason);
}

ConvertResult write_unfolding(const Net& written, const NetPointer& net, const std::string& path) {
    const Unfolding unfolding = unfolding_to_write(net);
    const PtNames names{std::filesystem::path(net->file).stem().string(),
                        [&](PlaceId place) { return unfolding.name_of(place); },
                        [&](std::size_t event) {
                            return describe(*net, unfolding.events[event]);
                        }};
    AtomicFile file(path);
    file.write(pnml_text(unfolding.net, names));
    file.commit();

    ConvertResult result{path};
    if (!unfolding.failures.empty()) {
        result.left_out.push_back(counted(unfolding.failures.size(), "binding") +
                                  " in which an inscription would fail");
    }
    std::ranges::copy(parts_only_in_text(written, *net), std::back_inserter(result.left_out));
    return result;
}

} // namespace

ConvertResult convert(const ConvertRequest& request, Context& /*context*/) {
    const NetInput& input = request.input;
    const NetPointer net = input.prepare();
    const std::string format = format_of(request.file);
    if (request.diagram.empty() && extension_of(request.file) == ".pnml") {
        return write_unfolding(*input.net, input.with_warning_of_samples(net), request.file);
    }
    if (request.diagram.empty() && format != "svg" && format != "dot") {
        return {request.file, convert(*input.net, input.selection, *net, request.file)};
    }
    draw(request, format);
    return {request.file};
}

Json json_of(const ConvertResult& result) {
    return {{"file", result.file}, {"left_out", result.left_out}};
}

} // namespace tinct
