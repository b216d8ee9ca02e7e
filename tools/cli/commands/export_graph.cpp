#include "statespace/graph/graph_formats.hpp"
#include "statespace/graph/predicates.hpp"
#include "statespace/graph/within_limits.hpp"
#include "statespace/search/explore.hpp"
#include "testgen/api/common/json.hpp"
#include "testgen/suite/partial_files.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/files.hpp"
#include "tools/cli/inputs.hpp"
#include "tools/render/limit_output.hpp"
#include "tools/render/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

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
std::string save_graph(const Job& job, StateGraph& graph, GraphWriter write) {
    const std::string& wanted = job.arguments.output;
    std::string output;
    const auto save = [&] {
        if (output.empty() || output == wanted) {
            output = job.outputs.file_for(wanted, !graph.is_complete());
        }
        AtomicFile file(output);
        write({graph, labels_of_events(graph), final_states(graph, job.context)}, file);
        file.commit();
    };
    job.context.report(Progress::of_phase("writing"));
    if (!is_written_in_place(wanted)) {
        analyse_within_limits({&graph}, job.context, save);
        return output;
    }
    if (const Limit limit = job.context.expired(); limit != Limit::None) {
        graph.keep_first(arcs_within_grace(job.context), limit);
    }
    save();
    return output;
}

} // namespace

ExitStatus export_graph(const Arguments& arguments, Console& console, Context& context) {
    static const std::map<std::string, GraphWriter> writers{{"dot", write_dot},
                                                            {"graphml", write_graphml},
                                                            {"aldebaran", write_aldebaran},
                                                            {"json", write_graph_json}};
    if (!arguments.tests.empty() || !arguments.filters.empty() || !arguments.shard.empty() ||
        !arguments.other_net.empty()) {
        throw InputError(whole(arguments.net),
                         "--test, --filter, --shard and --net are for a suite, and this is a net");
    }
    const std::string format = chosen_format(arguments, {"dot", "graphml", "aldebaran", "json"});
    Job job(arguments, console, context);
    job.outputs.claim(arguments.output);
    refuse_to_replace_a_suite(arguments.output);
    StateGraph graph = explore(job.input.prepare(), job.search_options(), job.context);
    const std::string output = save_graph(job, graph, writers.at(format));

    const std::vector<Growth> growth = fastest_growing(graph);
    Json report{{"file", output}, {"states", graph.state_count()}, {"arcs", graph.arc_count()}};
    set_completeness(report, graph.limit(), growth, graph.is_complete());
    const std::string text =
        partial_notice(graph.limit(), growth, "the file holds only a part of the graph") +
        fmt::format("Wrote {} and {} to {}.\n", counted(graph.state_count(), "state"),
                    counted(graph.arc_count(), "arc"), output);
    console.print(arguments.json ? indented(report) : text);
    return status_after(graph.limit());
}

} // namespace tinct
