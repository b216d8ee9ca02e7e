#include "testgen/api/graph.hpp"

#include "statespace/graph/groups.hpp"
#include "statespace/graph/predicates.hpp"
#include "statespace/graph/within_limits.hpp"
#include "statespace/search/explore.hpp"
#include "testgen/api/content.hpp"

#include <mutex>

namespace tinct {
inline namespace v1 {

struct ReachabilityGraph::Content {
    /// Whatever can fail in the net's inscriptions is evaluated here, within the job.
    Content(const PetriNet& petri_net, const NetPointer& prepared, const SearchOptions& options,
            Context& context)
        : net(petri_net), values(context.values()), graph(explore(prepared, options, context)) {
        analyse_within_limits({&graph}, context, [&] {
            labels = labels_of_events(graph);
            is_final = final_states(graph, context);
        });
    }

    const Groups<Edge>& edges_by_target() const {
        const auto list_edges = [&](const auto& add) {
            for (const StateId state : graph.states()) {
                for (const ArcId arc : graph.arcs_of(state)) {
                    add(graph.target(arc), Edge{state, arc});
                }
            }
        };
        std::call_once(indexing_, [&] { incoming_.emplace(graph.state_count(), list_edges); });
        return incoming_.value();
    }

    // The graph's values lie in these two.
    PetriNet net;
    std::shared_ptr<ValueTable> values;
    StateGraph graph;
    /// By event.
    std::vector<std::string> labels;
    /// By state.
    std::vector<bool> is_final;

private:
    mutable std::once_flag indexing_;
    mutable std::optional<Groups<Edge>> incoming_;
};

ReachabilityGraph::ReachabilityGraph(const PetriNet& net, const ExploreOptions& options)
    : content_(net.content_->run_job(options,
                                     [&](Context& context) {
                                         return std::make_shared<const Content>(
                                             net, net.content_->prepared,
                                             SearchOptions{options.max_states}, context);
                                     })),
      vertex_count_(static_cast<Vertex>(content_->graph.state_count())),
      first_edges_(content_->graph.rows().first.begin()),
      targets_(content_->graph.rows().targets.begin()) {}

bool ReachabilityGraph::complete() const {
    return content_->graph.is_complete();
}

bool ReachabilityGraph::is_expanded(Vertex vertex) const {
    return content_->graph.is_expanded(vertex);
}

bool ReachabilityGraph::is_final(Vertex vertex) const {
    return content_->is_final[vertex];
}

bool ReachabilityGraph::is_deadlock(Vertex vertex) const {
    return content_->graph.is_dead(vertex) && !is_final(vertex);
}

ReachabilityGraph::Marking ReachabilityGraph::marking(Vertex vertex) const {
    const StateGraph& graph = content_->graph;
    return guarded([&] {
        Marking marking;
        for (const auto& [place, colour, count] : difference({}, graph.marking(vertex))) {
            marking[graph.net().places[place].name.text][to_string(colour)] =
                static_cast<Count>(count);
        }
        return marking;
    });
}

const std::string& ReachabilityGraph::label(Edge edge) const {
    return content_->labels[content_->graph.event_id(edge.index)];
}

const std::string& ReachabilityGraph::transition(Edge edge) const {
    const StateGraph& graph = content_->graph;
    return graph.net().transitions[graph.event(edge.index).transition].name.text;
}

ReachabilityGraph::Binding ReachabilityGraph::binding(Edge edge) const {
    const StateGraph& graph = content_->graph;
    const BindingText text =
        guarded([&] { return binding_text(graph.net(), graph.event(edge.index)); });
    return {text.begin(), text.end()};
}

ReachabilityGraph::Range<ReachabilityGraph::in_edge_iterator>
ReachabilityGraph::edges_into(Vertex vertex) const {
    const std::span<const Edge> incoming = content_->edges_by_target()[vertex];
    return {incoming.data(), incoming.data() + incoming.size()};
}

} // namespace v1
} // namespace tinct
