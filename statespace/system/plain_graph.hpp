#pragma once

#include "cpn/firing/firing_rule.hpp"
#include "statespace/system/event_numbers.hpp"
#include "statespace/system/transition_system.hpp"

namespace tinct {

/// What `LazyGraph` is, by the plain rule and with whole markings. It is slow and obviously right.
class PlainGraph {
public:
    explicit PlainGraph(const PreparedNet& net) : net_(&net), rule_(net) {
        number_of(net.initial_marking);
    }

    const PreparedNet& net() const { return *net_; }
    static bool is_expanded(StateId /*state*/) { return true; }

    IdRange arcs_of(StateId state) {
        if (const auto known = rows_.find(state); known != rows_.end()) {
            return known->second;
        }
        const std::size_t first = arcs_.size();
        for (Occurrence& occurrence : rule_.occurrences(marking(state))) {
            arcs_.push_back(
                {events_.number_of(occurrence.event), number_of(std::move(occurrence.next))});
        }
        return rows_.try_emplace(state, first, arcs_.size()).first->second;
    }

    StateId target(ArcId arc) const { return arcs_[arc].target; }
    EventId event_id(ArcId arc) const { return arcs_[arc].event; }
    Event event(ArcId arc) const { return events_.events()[event_id(arc)]; }
    const Marking& marking(StateId state) const { return *markings_[state]; }

private:
    struct Arc {
        EventId event;
        StateId target;
    };

    StateId number_of(Marking marking) {
        const auto [entry, is_new] = states_.try_emplace(std::move(marking), markings_.size());
        if (is_new) {
            markings_.push_back(&entry->first);
        }
        return entry->second;
    }

    const PreparedNet* net_;
    FiringRule rule_;
    std::unordered_map<Marking, StateId, MarkingHash> states_;
    std::vector<const Marking*> markings_;
    std::unordered_map<StateId, IdRange> rows_;
    std::vector<Arc> arcs_;
    EventNumbers events_;
};

static_assert(TransitionSystem<PlainGraph>);

} // namespace tinct
