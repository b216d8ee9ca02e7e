#include "statespace/graph/traces.hpp"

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
    std::vector<ArcId> arriving_arc(graph.state_count(), none);
    const auto walk_ending_in = [&](ArcId last) {
        ArcPath walk{last};
        while (graph.source(walk.back()) != start) {
            walk.push_back(arriving_arc[graph.source(walk.back())]);
        }
        return ArcPath(walk.rbegin(), walk.rend());
    };
    std::vector<StateId> queue{start};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        for (const ArcId arc : graph.arcs_of(queue[next])) {
            const StateId target = graph.target(arc);
            if (is_end(target)) {
                return walk_ending_in(arc);
            }
            if (target != start && arriving_arc[target] == none && may_pass(target)) {
                arriving_arc[target] = arc;
                queue.push_back(target);
            }
        }
    }
    return {};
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
