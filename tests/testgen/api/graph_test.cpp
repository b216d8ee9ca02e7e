#include "library_support.hpp"

#include <tinct/graph.hpp>

#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>
#include <boost/graph/filtered_graph.hpp>
#include <boost/graph/graph_concepts.hpp>
#include <boost/graph/reverse_graph.hpp>
#include <boost/graph/strong_components.hpp>
#include <boost/graph/topological_sort.hpp>
#include <boost/range/iterator_range.hpp>

namespace tinct::test {
namespace {

using Graph = ReachabilityGraph;

BOOST_CONCEPT_ASSERT((boost::VertexAndEdgeListGraphConcept<Graph>));
BOOST_CONCEPT_ASSERT((boost::BidirectionalGraphConcept<Graph>));
BOOST_CONCEPT_ASSERT((boost::AdjacencyGraphConcept<Graph>));
BOOST_CONCEPT_ASSERT(
    (boost::ReadablePropertyGraphConcept<Graph, Graph::Vertex, boost::vertex_index_t>));
BOOST_CONCEPT_ASSERT(
    (boost::ReadablePropertyGraphConcept<Graph, Graph::Edge, boost::edge_index_t>));
BOOST_CONCEPT_ASSERT((boost::ReadablePropertyGraphConcept<Graph, Graph::Vertex, vertex_marking_t>));
BOOST_CONCEPT_ASSERT((boost::ReadablePropertyGraphConcept<Graph, Graph::Edge, edge_label_t>));

/// The vertices are floor 0, floor 1, floor 2, and the parked lift. The net does not outlast it.
Graph lift_graph(const std::string& level = "Parking") {
    return Graph(PetriNet::parse(lift_levels).variant(level));
}

template <typename AnyGraph>
std::vector<int> distances_in(const AnyGraph& graph, Graph::Vertex start) {
    std::vector<int> distances(num_vertices(graph), -1);
    distances[start] = 0;
    const auto record = boost::record_distances(distances.data(), boost::on_tree_edge());
    boost::breadth_first_search(graph, start, boost::visitor(boost::make_bfs_visitor(record)));
    return distances;
}

TEST(BoostGraph, HasMarkingsAndLabelsAsProperties) {
    const Graph graph = lift_graph();
    const auto labels = get(edge_label, graph);
    std::vector<std::string> arcs;
    for (const Graph::Edge edge : boost::make_iterator_range(edges(graph))) {
        EXPECT_EQ(get(boost::edge_index, graph, edge), arcs.size());
        arcs.push_back(std::to_string(source(edge, graph)) + " " + get(labels, edge) + " " +
                       std::to_string(target(edge, graph)));
    }
    EXPECT_THAT(arcs, ElementsAre("0 Up {n=0} 1", "1 Up {n=1} 2", "1 Down {n=1} 0",
                                  "1 Park {n=1} 3", "2 Down {n=2} 1"));
    EXPECT_EQ(get(get(vertex_marking, graph), 2), (Graph::Marking{{"At", {{"2", 1}}}}));
    const Graph::Edge into_parked = *in_edges(3, graph).first;
    EXPECT_EQ(graph.transition(into_parked), "Park");
    EXPECT_EQ(graph.binding(into_parked), (Graph::Binding{{"n", "1"}}));
    EXPECT_EQ(degree(1, graph), 5U);
    EXPECT_THAT(std::vector(adjacent_vertices(1, graph).first, adjacent_vertices(1, graph).second),
                ElementsAre(2, 0, 3));
    EXPECT_TRUE(graph.complete());
    EXPECT_TRUE(graph.is_deadlock(3));
}

TEST(BoostGraph, FindsComponentsAndOrders) {
    std::vector<int> components(4);
    const auto component_map =
        boost::make_iterator_property_map(components.begin(), VertexIndexMap());
    EXPECT_EQ(boost::strong_components(lift_graph(), component_map), 2);
    std::vector<Graph::Vertex> order;
    const Graph rising = lift_graph("Rising");
    boost::topological_sort(rising, std::back_inserter(order));
    EXPECT_THAT(order, ElementsAre(2, 1, 0));
}

TEST(BoostGraph, FindsCheapestPathsByTheUsersWeights) {
    const Graph graph = lift_graph();
    std::vector<int> weights;
    for (const Graph::Edge edge : boost::make_iterator_range(edges(graph))) {
        weights.push_back(graph.transition(edge) == "Up" ? 5 : 1);
    }
    std::vector<int> costs(num_vertices(graph));
    const auto weight_map =
        boost::make_iterator_property_map(weights.begin(), get(boost::edge_index, graph));
    boost::dijkstra_shortest_paths(graph, Graph::initial,
                                   boost::weight_map(weight_map).distance_map(costs.data()));
    EXPECT_THAT(costs, ElementsAre(0, 5, 10, 6));
}

TEST(BoostGraph, CanBeReversedAndFiltered) {
    const Graph graph = lift_graph();
    EXPECT_THAT(distances_in(boost::make_reverse_graph(graph), 3), ElementsAre(2, 1, 2, 0));
    const std::function<bool(Graph::Edge)> does_not_park = [&](Graph::Edge edge) {
        return graph.transition(edge) != "Park";
    };
    EXPECT_THAT(distances_in(boost::make_filtered_graph(graph, does_not_park), 0),
                ElementsAre(0, 1, 2, -1));
}

TEST(BoostGraph, SaysWhereALimitHasCutIt) {
    const Graph graph(counter().build().with("Most", "100"), {1, 3});
    EXPECT_FALSE(graph.complete());
    ASSERT_EQ(num_vertices(graph), 3U);
    EXPECT_EQ(out_degree(2, graph), 0U);
    EXPECT_FALSE(graph.is_expanded(2));
    EXPECT_FALSE(graph.is_deadlock(2));
}

TEST(BoostGraph, MayHaveNoEdges) {
    const Graph graph(PetriNet::parse("place P : unit; final true;"));
    EXPECT_TRUE(edges(graph).first == edges(graph).second);
    EXPECT_EQ(in_degree(Graph::initial, graph), 0U);
    EXPECT_TRUE(graph.is_final(Graph::initial));
}

TEST(BoostGraph, ThrowsTheNetsErrors) {
    const PetriNet net = PetriNet::parse(
        "colset I = int; var n : I; place P : I = 0; transition T in P : n out P : 1 div n;");
    EXPECT_THAT(refusal_of([&] { Graph{net}.complete(); }), HasSubstr("n = 0"));
}

} // namespace
} // namespace tinct::test
