#include "statespace/graph/state_graph.hpp"

#include <algorithm>

namespace tinct {

StateGraph::StateGraph(NetPointer net, std::size_t states, Arcs arcs, std::vector<Event> events,
                       std::unique_ptr<MarkingTable> markings, Limit limit,
                       std::vector<bool> skipped)
    : net_(std::move(net)), rows_(arcs.first.size() - 1), skipped_(std::move(skipped)),
      arcs_(std::move(arcs)), events_(std::move(events)), markings_(std::move(markings)),
      limit_(limit) {
    while (state_count() < states) {
        arcs_.end_row();
    }
}

void StateGraph::keep_first(std::size_t most_arcs, Limit limit) {
    if (arc_count() <= most_arcs) {
        return;
    }
    limit_ = limit;
    rows_ = source(static_cast<ArcId>(most_arcs));
    const std::size_t arcs = arcs_.first[rows_];
    std::size_t states = 1;
    std::size_t events = 0;
    for (std::size_t arc = 0; arc < arcs; ++arc) {
        states = std::max<std::size_t>(states, target(static_cast<ArcId>(arc)) + 1);
        events = std::max<std::size_t>(events, event_id(static_cast<ArcId>(arc)) + 1);
    }
    arcs_.first.truncate(rows_ + 1);
    arcs_.targets.truncate(arcs);
    arcs_.low_events.truncate(arcs);
    arcs_.high_events.truncate(arcs);
    while (state_count() < states) {
        arcs_.end_row();
    }
    events_.resize(events);
    markings_->keep_first(states);
}

StateId StateGraph::source(ArcId arc) const {
    const ArcId* next_row = std::upper_bound(arcs_.first.begin(), arcs_.first.end(), arc);
    return static_cast<StateId>(next_row - arcs_.first.begin() - 1);
}

} // namespace tinct
