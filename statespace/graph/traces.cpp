#include "statespace/graph/traces.hpp"

#include "cpn/firing/evaluator.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tinct {

// States are numbered breadth-first, so the first arc into each is the one that discovered it.
ShortestTraces::ShortestTraces(const StateGraph& graph) : graph_(&graph), arriving_arc_{none} {
    arriving_arc_.reserve(graph.state_count());
    for (const ArcId arc : graph.arcs()) {
        if (graph.target(arc) == arriving_arc_.size()) {
            arriving_arc_.push_back(arc);
        }
    }
}

Trace ShortestTraces::to(StateId state) const {
    Trace trace;
    for (; state != initial_state; state = graph_->source(trace.back())) {
        trace.push_back(arriving_arc_[state]);
    }
    std::reverse(trace.begin(), trace.end());
    return trace;
}

Trace shortest_walk(const StateGraph& graph, StateId start, const StateFilter& is_end,
                    const StateFilter& may_pass) {
    std::vector<ArcId> arriving_arc(graph.state_count(), none);
    const auto walk_ending_in = [&](ArcId last) {
        Trace walk{last};
        while (graph.source(walk.back()) != start) {
            walk.push_back(arriving_arc[graph.source(walk.back())]);
        }
        return Trace(walk.rbegin(), walk.rend());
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

Run replay(const StateGraph& graph, const Trace& trace, std::optional<std::size_t> loop) {
    std::vector<Event> events;
    for (const ArcId arc : trace) {
        events.push_back(graph.event(arc));
    }
    Run run = replay(graph.net(), events, loop);
    if (run.last != graph.marking(end_of(graph, trace))) {
        throw std::logic_error("the firing rule and the search disagree about this net");
    }
    return run;
}

InputError with_trace(const InputError& error, const StateGraph& graph, StateId state) {
    const Trace trace = ShortestTraces(graph).to(state);
    if (trace.empty()) {
        return with_notes(error, {"in the initial marking"});
    }
    constexpr std::size_t shown_at_each_end = 100;
    std::vector<std::string> notes{
        fmt::format("after {} step{}:", trace.size(), trace.size() == 1 ? "" : "s")};
    for (std::size_t step = 0; step < trace.size(); ++step) {
        if (step < shown_at_each_end || trace.size() - step <= shown_at_each_end) {
            notes.push_back(fmt::format("{:>4}. {}", step + 1,
                                        describe(graph.net(), graph.event(trace[step]))));
        } else if (step == shown_at_each_end) {
            notes.emplace_back("      ...");
        }
    }
    return with_notes(error, notes);
}

} // namespace tinct
