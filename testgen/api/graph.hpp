#pragma once

// The state graph of a net as a graph of Boost.Graph, included as <tinct/graph.hpp>.
// docs/reference/library.md describes it.

#include "tinct.hpp"

#include <boost/graph/graph_traits.hpp>
#include <boost/graph/properties.hpp>
#include <boost/iterator/counting_iterator.hpp>
#include <boost/iterator/iterator_facade.hpp>
#include <boost/property_map/property_map.hpp>

#pragma GCC visibility push(default)

namespace tinct {
inline namespace v1 {

// NOLINTBEGIN(readability-identifier-naming): Boost.Graph prescribes these names, or their style.

/// The reachable markings and the arcs between them. It never changes, is cheap to copy, and may be
/// read by several threads at once.
///
/// It models VertexListGraph, EdgeListGraph, BidirectionalGraph and AdjacencyGraph. Functions that
/// take a vertex or an edge expect one of this graph.
class ReachabilityGraph {
public:
    /// Numbered breadth-first from 0. The program's messages count the same states from 1.
    using Vertex = std::uint32_t;

    struct Edge {
        Vertex source = 0;
        /// Numbered from 0, in the order of the sources.
        std::uint32_t index = 0;

        friend bool operator==(Edge left, Edge right) { return left.index == right.index; }
        friend bool operator!=(Edge left, Edge right) { return left.index != right.index; }
        friend bool operator<(Edge left, Edge right) { return left.index < right.index; }
    };

    /// For each place that holds tokens, how many it has of each colour. Colours are CPN ML.
    using Marking = std::map<std::string, std::map<std::string, std::uint32_t>>;
    /// The value of each variable, as CPN ML.
    using Binding = std::map<std::string, std::string>;

    static constexpr Vertex initial = 0;

    /// Explores the net, as a job. At a limit it holds what has been found.
    explicit ReachabilityGraph(const PetriNet& net, const ExploreOptions& options = {});

    /// If not, some vertices are not expanded.
    bool complete() const;
    /// Whether the vertex has all its edges. If not, it has none, and need not be dead.
    bool is_expanded(Vertex vertex) const;
    bool is_final(Vertex vertex) const;
    /// Dead, and not final.
    bool is_deadlock(Vertex vertex) const;
    /// Unpacks it on each call.
    Marking marking(Vertex vertex) const;

    const std::string& label(Edge edge) const;
    const std::string& transition(Edge edge) const;
    Binding binding(Edge edge) const;

    // The rest is for Boost.Graph.

    using vertex_descriptor = Vertex;
    using edge_descriptor = Edge;
    using directed_category = boost::bidirectional_tag;
    using edge_parallel_category = boost::allow_parallel_edge_tag;
    struct traversal_category : boost::bidirectional_graph_tag,
                                boost::adjacency_graph_tag,
                                boost::vertex_list_graph_tag,
                                boost::edge_list_graph_tag {};
    using vertices_size_type = std::size_t;
    using edges_size_type = std::size_t;
    using degree_size_type = std::size_t;

    static constexpr Vertex null_vertex() { return UINT32_MAX; }

    class out_edge_iterator
        : public boost::iterator_facade<out_edge_iterator, Edge, boost::random_access_traversal_tag,
                                        Edge> {
    public:
        out_edge_iterator() = default;
        explicit out_edge_iterator(Edge edge) : edge_(edge) {}

    private:
        friend class boost::iterator_core_access;

        Edge dereference() const { return edge_; }
        bool equal(const out_edge_iterator& other) const { return edge_ == other.edge_; }
        void increment() { ++edge_.index; }
        void decrement() { --edge_.index; }
        void advance(std::ptrdiff_t count) { edge_.index += static_cast<std::uint32_t>(count); }
        std::ptrdiff_t distance_to(const out_edge_iterator& other) const {
            return std::ptrdiff_t{other.edge_.index} - edge_.index;
        }

        Edge edge_;
    };

    class edge_iterator
        : public boost::iterator_facade<edge_iterator, Edge, boost::forward_traversal_tag, Edge> {
    public:
        edge_iterator() = default;
        edge_iterator(const ReachabilityGraph& graph, Edge edge) : graph_(&graph), edge_(edge) {
            find_source();
        }

    private:
        friend class boost::iterator_core_access;

        Edge dereference() const { return edge_; }
        bool equal(const edge_iterator& other) const { return edge_ == other.edge_; }
        void increment() {
            ++edge_.index;
            find_source();
        }
        void find_source() {
            while (edge_.source < graph_->vertex_count_ &&
                   graph_->first_edges_[edge_.source + 1] <= edge_.index) {
                ++edge_.source;
            }
        }

        const ReachabilityGraph* graph_ = nullptr;
        Edge edge_;
    };

    using vertex_iterator = boost::counting_iterator<Vertex>;
    using in_edge_iterator = const Edge*;
    using adjacency_iterator = const Vertex*;

    template <typename Iterator>
    using Range = std::pair<Iterator, Iterator>;

    friend std::size_t num_vertices(const ReachabilityGraph& graph) { return graph.vertex_count_; }
    friend std::size_t num_edges(const ReachabilityGraph& graph) {
        return graph.first_edges_[graph.vertex_count_];
    }
    friend Range<vertex_iterator> vertices(const ReachabilityGraph& graph) {
        return {vertex_iterator(0), vertex_iterator(graph.vertex_count_)};
    }
    friend Vertex vertex(std::size_t index, const ReachabilityGraph& /*graph*/) {
        return static_cast<Vertex>(index);
    }
    friend Range<edge_iterator> edges(const ReachabilityGraph& graph) {
        const Edge end{graph.vertex_count_, graph.first_edges_[graph.vertex_count_]};
        return {{graph, Edge()}, {graph, end}};
    }

    friend Vertex source(Edge edge, const ReachabilityGraph& /*graph*/) { return edge.source; }
    friend Vertex target(Edge edge, const ReachabilityGraph& graph) {
        return graph.targets_[edge.index];
    }

    friend Range<out_edge_iterator> out_edges(Vertex vertex, const ReachabilityGraph& graph) {
        return {out_edge_iterator({vertex, graph.first_edges_[vertex]}),
                out_edge_iterator({vertex, graph.first_edges_[vertex + 1]})};
    }
    friend std::size_t out_degree(Vertex vertex, const ReachabilityGraph& graph) {
        return graph.first_edges_[vertex + 1] - graph.first_edges_[vertex];
    }
    friend Range<adjacency_iterator> adjacent_vertices(Vertex vertex,
                                                       const ReachabilityGraph& graph) {
        return {graph.targets_ + graph.first_edges_[vertex],
                graph.targets_ + graph.first_edges_[vertex + 1]};
    }

    /// The first call indexes all edges by their targets.
    friend Range<in_edge_iterator> in_edges(Vertex vertex, const ReachabilityGraph& graph) {
        return graph.edges_into(vertex);
    }
    friend std::size_t in_degree(Vertex vertex, const ReachabilityGraph& graph) {
        const auto [first, last] = graph.edges_into(vertex);
        return static_cast<std::size_t>(last - first);
    }
    friend std::size_t degree(Vertex vertex, const ReachabilityGraph& graph) {
        return in_degree(vertex, graph) + out_degree(vertex, graph);
    }

private:
    struct Content;

    Range<in_edge_iterator> edges_into(Vertex vertex) const;

    std::shared_ptr<const Content> content_;
    // The search's own rows, so that algorithms need no call into the library to follow an edge.
    Vertex vertex_count_ = 0;
    const std::uint32_t* first_edges_ = nullptr;
    const Vertex* targets_ = nullptr;
};

/// The tags of two properties: `get(vertex_marking, graph)` and `get(edge_label, graph)`.
struct vertex_marking_t {
    using kind = boost::vertex_property_tag;
};
struct edge_label_t {
    using kind = boost::edge_property_tag;
};
inline constexpr vertex_marking_t vertex_marking;
inline constexpr edge_label_t edge_label;

/// The readable property map for a tag. It refers to its graph, which must outlast it.
template <typename Tag, typename Key, typename Reference>
struct GraphProperty {
    using key_type = Key;
    using reference = Reference;
    using value_type = std::decay_t<Reference>;
    using category = boost::readable_property_map_tag;

    const ReachabilityGraph* graph = nullptr;

    Reference operator[](Key key) const { return get(Tag(), *graph, key); }
    friend Reference get(const GraphProperty& map, Key key) { return map[key]; }
};

using VertexIndexMap = boost::typed_identity_property_map<ReachabilityGraph::Vertex>;
using EdgeIndexMap = GraphProperty<boost::edge_index_t, ReachabilityGraph::Edge, std::uint32_t>;
using MarkingMap =
    GraphProperty<vertex_marking_t, ReachabilityGraph::Vertex, ReachabilityGraph::Marking>;
using LabelMap = GraphProperty<edge_label_t, ReachabilityGraph::Edge, const std::string&>;

inline VertexIndexMap get(boost::vertex_index_t /*tag*/, const ReachabilityGraph& /*graph*/) {
    return {};
}
inline EdgeIndexMap get(boost::edge_index_t /*tag*/, const ReachabilityGraph& graph) {
    return {&graph};
}
inline MarkingMap get(vertex_marking_t /*tag*/, const ReachabilityGraph& graph) {
    return {&graph};
}
inline LabelMap get(edge_label_t /*tag*/, const ReachabilityGraph& graph) {
    return {&graph};
}

inline ReachabilityGraph::Vertex get(boost::vertex_index_t /*tag*/,
                                     const ReachabilityGraph& /*graph*/,
                                     ReachabilityGraph::Vertex vertex) {
    return vertex;
}
inline std::uint32_t get(boost::edge_index_t /*tag*/, const ReachabilityGraph& /*graph*/,
                         ReachabilityGraph::Edge edge) {
    return edge.index;
}
inline ReachabilityGraph::Marking get(vertex_marking_t /*tag*/, const ReachabilityGraph& graph,
                                      ReachabilityGraph::Vertex vertex) {
    return graph.marking(vertex);
}
inline const std::string& get(edge_label_t /*tag*/, const ReachabilityGraph& graph,
                              ReachabilityGraph::Edge edge) {
    return graph.label(edge);
}

// NOLINTEND(readability-identifier-naming)

} // namespace v1
} // namespace tinct

#pragma GCC visibility pop

namespace boost {

template <>
struct property_map<tinct::ReachabilityGraph, vertex_index_t> {
    using type = tinct::VertexIndexMap;
    using const_type = type;
};
template <>
struct property_map<tinct::ReachabilityGraph, edge_index_t> {
    using type = tinct::EdgeIndexMap;
    using const_type = type;
};
template <>
struct property_map<tinct::ReachabilityGraph, tinct::vertex_marking_t> {
    using type = tinct::MarkingMap;
    using const_type = type;
};
template <>
struct property_map<tinct::ReachabilityGraph, tinct::edge_label_t> {
    using type = tinct::LabelMap;
    using const_type = type;
};

/// Some algorithms ask for the maps of a const graph.
template <typename Tag>
struct property_map<const tinct::ReachabilityGraph, Tag>
    : property_map<tinct::ReachabilityGraph, Tag> {};

} // namespace boost
