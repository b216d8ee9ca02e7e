#pragma once

// Makes StateGraph a model of Boost.Graph's VertexListGraph and IncidenceGraph. The search appends
// to the rows as it goes, which compressed_sparse_row_graph would need a second copy for.
//
// Include this only where a Boost algorithm is called: it is slow to compile.

#include "statespace/graph/state_graph.hpp"

#include <boost/graph/graph_traits.hpp>
#include <boost/graph/properties.hpp>
#include <boost/iterator/counting_iterator.hpp>
#include <boost/iterator/transform_iterator.hpp>

namespace tinct {

struct GraphEdge {
    StateId source = none;
    ArcId arc = none;
    bool operator==(const GraphEdge&) const = default;
};

struct EdgeFrom {
    StateId source = none;
    GraphEdge operator()(ArcId arc) const { return {source, arc}; }
};

using IdIterator = boost::counting_iterator<std::uint32_t>;
using EdgeIterator = boost::transform_iterator<EdgeFrom, IdIterator>;

inline std::pair<IdIterator, IdIterator> vertices(const StateGraph& graph) {
    return {IdIterator(0), IdIterator(graph.states().size())};
}

inline std::size_t num_vertices(const StateGraph& graph) {
    return graph.state_count();
}

inline std::pair<EdgeIterator, EdgeIterator> out_edges(StateId state, const StateGraph& graph) {
    const IdRange arcs = graph.arcs_of(state);
    return {EdgeIterator(IdIterator(arcs.first()), {state}),
            EdgeIterator(IdIterator(arcs.first() + arcs.size()), {state})};
}

inline std::size_t out_degree(StateId state, const StateGraph& graph) {
    return graph.arcs_of(state).size();
}

inline StateId source(GraphEdge edge, const StateGraph& /*graph*/) {
    return edge.source;
}

inline StateId target(GraphEdge edge, const StateGraph& graph) {
    return graph.target(edge.arc);
}

inline boost::typed_identity_property_map<StateId> get(boost::vertex_index_t /*property*/,
                                                       const StateGraph& /*graph*/) {
    return {};
}

} // namespace tinct

// NOLINTBEGIN(readability-identifier-naming): Boost fixes these names.
template <>
struct boost::graph_traits<tinct::StateGraph> {
    struct traversal_category : incidence_graph_tag, vertex_list_graph_tag {};

    using vertex_descriptor = tinct::StateId;
    using edge_descriptor = tinct::GraphEdge;
    using vertex_iterator = tinct::IdIterator;
    using out_edge_iterator = tinct::EdgeIterator;
    using directed_category = directed_tag;
    using edge_parallel_category = allow_parallel_edge_tag;
    using vertices_size_type = std::size_t;
    using edges_size_type = std::size_t;
    using degree_size_type = std::size_t;

    static vertex_descriptor null_vertex() { return tinct::none; }
};

template <>
struct boost::property_map<tinct::StateGraph, boost::vertex_index_t> {
    using type = typed_identity_property_map<tinct::StateId>;
    using const_type = type;
};
// NOLINTEND(readability-identifier-naming)
