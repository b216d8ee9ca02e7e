// Runs two algorithms of Boost.Graph on the state graph of the net that it is given.

#include <tinct/graph.hpp>

#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/strong_components.hpp>

#include <iostream>

namespace {

using Graph = tinct::ReachabilityGraph;

void count_components(const Graph& graph) {
    std::vector<std::size_t> component(num_vertices(graph));
    const auto map =
        boost::make_iterator_property_map(component.begin(), get(boost::vertex_index, graph));
    std::cout << boost::strong_components(graph, map) << " components\n";
}

/// Vertices are numbered breadth-first, so none is farther away than the last.
void show_farthest_marking(const Graph& graph) {
    std::vector<Graph::Edge> arrival(num_vertices(graph));
    const auto record = boost::record_edge_predecessors(arrival.data(), boost::on_tree_edge());
    boost::breadth_first_search(graph, Graph::initial,
                                boost::visitor(boost::make_bfs_visitor(record)));

    const Graph::Vertex last = vertex(num_vertices(graph) - 1, graph);
    for (const auto& [place, tokens] : graph.marking(last)) {
        for (const auto& [colour, count] : tokens) {
            std::cout << place << " holds " << count << '`' << colour << '\n';
        }
    }
    for (Graph::Vertex at = last; at != Graph::initial; at = source(arrival[at], graph)) {
        std::cout << "  after " << graph.label(arrival[at]) << '\n';
    }
}

} // namespace

int main(int count, char** words) {
    try {
        const Graph graph(tinct::PetriNet::load(count > 1 ? words[1] : "nets/manufacturing.tinct"));
        std::cout << num_vertices(graph) << " states" << (graph.complete() ? "\n" : " so far\n");
        count_components(graph);
        show_farthest_marking(graph);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
