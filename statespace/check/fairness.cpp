// A run that neglects a transition ends in a cycle of the graph without that transition's arcs. So
// the transition is impartial when no such cycle exists, fair when none passes a state that enables
// it, and just when none stays within those states.

#include "statespace/check/fairness.hpp"

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>
#include <boost/property_map/function_property_map.hpp>

namespace tinct {
namespace {

using Edge = std::pair<StateId, StateId>;
using Subgraph =
    boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                       boost::no_property, StateId, ArcId>;

/// The edges must be sorted by source.
std::vector<Edge> edges_on_cycles(std::vector<Edge> edges, std::size_t states) {
    const Subgraph subgraph(boost::edges_are_sorted, edges.begin(), edges.end(),
                            static_cast<StateId>(states));
    std::vector<ComponentId> component(states);
    const auto component_of = [&](StateId state) -> ComponentId& {
        checkpoint();
        return component[state];
    };
    boost::strong_components(subgraph, boost::make_function_property_map<StateId>(component_of));
    std::erase_if(edges,
                  [&](Edge edge) { return component[edge.first] != component[edge.second]; });
    return edges;
}

Fairness fairness_of(TransitionId transition, const StateGraph& graph,
                     const Components& components) {
    std::vector<bool> enables(graph.state_count());
    std::vector<Edge> others;
    for (const StateId state : graph.states()) {
        for (const ArcId arc : graph.arcs_of(state)) {
            if (graph.event(arc).transition == transition) {
                enables[state] = true;
            } else if (components.of_state[graph.target(arc)] == components.of_state[state]) {
                others.emplace_back(state, graph.target(arc));
            }
        }
    }
    std::vector<Edge> cyclic = edges_on_cycles(std::move(others), graph.state_count());
    if (cyclic.empty()) {
        return Fairness::Impartial;
    }
    std::erase_if(cyclic, [&](Edge edge) { return !enables[edge.first]; });
    if (cyclic.empty()) {
        return Fairness::Fair;
    }
    return edges_on_cycles(std::move(cyclic), graph.state_count()).empty() ? Fairness::Just
                                                                           : Fairness::None;
}

} // namespace

std::string_view to_string(Fairness fairness) {
    switch (fairness) {
    case Fairness::Impartial:
        return "impartial";
    case Fairness::Fair:
        return "fair";
    case Fairness::Just:
        return "just";
    default:
        return "none";
    }
}

std::vector<Fairness> find_fairness(const StateGraph& graph, const Components& components,
                                    Context& context) {
    std::vector<Fairness> fairness(graph.net().transitions.size());
    context.workers().for_each(fairness.size(), [&](std::size_t transition, unsigned /*worker*/) {
        fairness[transition] =
            fairness_of(static_cast<TransitionId>(transition), graph, components);
    });
    return fairness;
}

} // namespace tinct
