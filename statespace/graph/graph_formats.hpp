#pragma once

// The state graph for other tools. States are numbered from 1, as in our messages, except in
// Aldebaran, which starts from 0.

#include "cpn/source/atomic_file.hpp"
#include "statespace/graph/state_graph.hpp"

namespace tinct {

/// A graph with what the net's inscriptions say about it.
struct LabelledGraph {
    const StateGraph& graph;
    /// By event.
    std::vector<std::string> labels;
    /// By state.
    std::vector<bool> is_final;
};

void write_dot(const LabelledGraph& labelled, AtomicFile& file);
void write_graphml(const LabelledGraph& labelled, AtomicFile& file);
void write_aldebaran(const LabelledGraph& labelled, AtomicFile& file);
void write_graph_json(const LabelledGraph& labelled, AtomicFile& file);

} // namespace tinct
