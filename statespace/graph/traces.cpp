#include "statespace/graph/traces.hpp"

#include "statespace/system/forward_search.hpp"

#include <algorithm>

namespace tinct {
namespace {

std::vector<Event> events_along(const StateGraph& graph, const ArcPath& trace) {
    std::vector<Event> events;
    for (const ArcId arc : trace) {
        events.push_back(graph.event(arc));
    }
    return events;
}

} // namespace

// States are numbered breadth-first, so the first arc into each is the one that discovered it.
ShortestPaths::ShortestPaths(const StateGraph& graph) : graph_(&graph), arriving_arc_{none} {
    arriving_arc_.reserve(graph.state_count());
    for (const ArcId arc : graph.arcs()) {
        if (graph.target(arc) == arriving_arc_.size()) {
            arriving_arc_.push_back(arc);
        }
    }
}

ArcPath ShortestPaths::to(StateId state) const {
    ArcPath trace;
    for (; state != initial_state; state = graph_->source(trace.back())) {
        trace.push_back(arriving_arc_[state]);
    }
    std::reverse(trace.begin(), trace.end());
    return trace;
}

ArcPath shortest_walk(const StateGraph& graph, StateId start, const StateFilter& is_end,
                      const StateFilter& may_pass) {
    return ForwardSearch(graph).find(start, [&](const Visit& /*from*/, ArcId arc) {
        const StateId target = graph.target(arc);
        if (is_end(target)) {
            return ArcRole::Goal;
        }
        return may_pass(target) ? ArcRole::Way : ArcRole::Barred;
    });
}

Run replay(const StateGraph& graph, const ArcPath& trace, std::optional<std::size_t> loop) {
    Run run = replay(graph.net(), events_along(graph, trace), loop);
    if (run.last != graph.marking(end_of(graph, trace))) {
        throw std::logic_error("the firing rule and the search disagree about this net");
    }
    return run;
}

InputError with_trace(const InputError& error, const StateGraph& graph, StateId state) {
    return with_trace(error, graph.net(), events_along(graph, ShortestPaths(graph).to(state)));
}

} // namespace tinct
