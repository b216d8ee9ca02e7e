#include "statespace/graph/state_graph.hpp"

#include <algorithm>

namespace tinct {

StateGraph::StateGraph(NetPointer net, std::size_t states, Arcs arcs, std::vector<Event> events,
                       std::unique_ptr<const MarkingTable> markings, Limit limit,
                       std::vector<bool> skipped)
    : net_(std::move(net)), rows_(arcs.first.size() - 1), skipped_(std::move(skipped)),
      arcs_(std::move(arcs)), events_(std::move(events)), markings_(std::move(markings)),
      limit_(limit) {
    while (state_count() < states) {
        arcs_.end_row();
    }
}

StateId StateGraph::source(ArcId arc) const {
    const ArcId* next_row = std::upper_bound(arcs_.first.begin(), arcs_.first.end(), arc);
    return static_cast<StateId>(next_row - arcs_.first.begin() - 1);
}

} // namespace tinct
