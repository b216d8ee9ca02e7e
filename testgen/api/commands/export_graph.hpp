#pragma once

#include "statespace/runtime/context.hpp"
#include "statespace/search/search_options.hpp"
#include "testgen/api/common/json.hpp"
#include "testgen/api/common/net_input.hpp"
#include "testgen/api/common/outputs.hpp"

namespace tinct {

/// Explores the net, and writes its state graph.
struct GraphExportRequest {
    NetInput input;
    /// "dot", "graphml", "aldebaran" or "json".
    std::string format;
    std::string output;
    Outputs outputs = Outputs();
    SearchOptions search = {};
};

struct GraphExportResult {
    /// That of a partial graph may lie beside the output.
    std::string file;
    std::uint64_t states = 0;
    std::uint64_t arcs = 0;
    Limit limit = Limit::None;
    std::vector<Growth> growth = {};
};

GraphExportResult export_graph(GraphExportRequest request, Context& context);

Json json_of(const GraphExportResult& result);

} // namespace tinct
