#include "testgen/api/commands/export_graph.hpp"

#include "statespace/graph/graph_formats.hpp"
#include "statespace/graph/predicates.hpp"
#include "statespace/graph/within_limits.hpp"
#include "statespace/search/explore.hpp"
#include "testgen/suite/partial_files.hpp"

#include <nlohmann/json.hpp>

#include <map>

namespace tinct {
namespace {

/// Suites and graphs both end in .json, so the slip is easy to make.
void refuse_to_replace_a_suite(const std::string& output) {
    constexpr std::size_t heading = 64;
    if (!descriptor_named_by(output) &&
        opening_of(output).substr(0, heading).find("\"tinct-suite\"") != std::string::npos) {
        throw InputError(whole(output), "a state graph would overwrite this suite");
    }
}

using GraphWriter = void (*)(const LabelledGraph&, AtomicFile&);

/// Cuts the graph down to what can be written within the limits. Returns the name of the file.
std::string save_graph(const GraphExportRequest& request, StateGraph& graph, GraphWriter write,
                       Context& context) {
    const std::string& wanted = request.output;
    std::string output;
    const auto save = [&] {
        if (output.empty() || output == wanted) {
            output = request.outputs.file_for(wanted, !graph.is_complete());
        }
        AtomicFile file(output);
        write({graph, labels_of_events(graph), final_states(graph, context)}, file);
        file.commit();
    };
    context.report(Progress::of_phase("writing"));
    if (!is_written_in_place(wanted)) {
        analyse_within_limits({&graph}, context, save);
        return output;
    }
    if (const Limit limit = context.expired(); limit != Limit::None) {
        graph.keep_first(arcs_within_grace(context), limit);
    }
    save();
    return output;
}

} // namespace

GraphExportResult export_graph(GraphExportRequest request, Context& context) {
    static const std::map<std::string, GraphWriter> writers{{"dot", write_dot},
                                                            {"graphml", write_graphml},
                                                            {"aldebaran", write_aldebaran},
                                                            {"json", write_graph_json}};
    const GraphWriter write = writers.at(request.format);
    request.outputs.protect_net(*request.input.net);
    request.outputs.claim(request.output);
    refuse_to_replace_a_suite(request.output);

    StateGraph graph = explore(request.input.prepare(), request.search, context);
    const std::string file = save_graph(request, graph, write, context);
    return {file, graph.state_count(), graph.arc_count(), graph.limit(), fastest_growing(graph)};
}

Json json_of(const GraphExportResult& result) {
    Json report{{"file", result.file}, {"states", result.states}, {"arcs", result.arcs}};
    set_completeness(report, result.limit, result.growth);
    return report;
}

} // namespace tinct
