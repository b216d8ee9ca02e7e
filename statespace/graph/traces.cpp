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
