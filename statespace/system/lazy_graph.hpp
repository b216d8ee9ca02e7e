#pragma once

#include "statespace/store/marking_trie.hpp"
#include "statespace/system/event_numbers.hpp"
#include "statespace/system/incremental/incremental_rule.hpp"
#include "statespace/system/transition_system.hpp"

namespace tinct {

/// The states of a pure net, made when they are asked for, from remembered events. A state takes
/// time and memory for what its step changes and for its arcs, whatever the marking holds.
///
/// A state's arcs are in the canonical order of their events. States and events are numbered as
/// they are met. `arcs_of` and `target` throw where the net fails, and it can be used on after
/// that. It serves one thread.
class LazyGraph {
public:
    explicit LazyGraph(const PreparedNet& net);

    const PreparedNet& net() const { return *net_; }
    /// So far.
    std::size_t state_count() const { return states_.size(); }

    static bool is_expanded(StateId /*state*/) { return true; }
    IdRange arcs_of(StateId state);
    StateId target(ArcId arc);
    EventId event_id(ArcId arc) const { return arcs_[arc].event; }
    Event event(ArcId arc) const { return events_.events()[event_id(arc)]; }
    /// Valid until the next call.
    const Marking& marking(StateId state) { return cursor_.at(states_[state].marking); }

private:
    struct State {
        MarkingTrie::Id marking;
        std::optional<IdRange> arcs = {};
    };

    struct Arc {
        StateId source;
        EventId event;
        StateId target = none;
    };

    std::span<const BindingId> enabled_in(StateId state);
    StateId state_after(MarkingTrie::Id marking, const std::vector<Change>& changes);

    const PreparedNet* net_;
    IncrementalRule rule_;
    StateId state_of_rule_ = initial_state;
    MarkingTrie markings_;
    MarkingCursor cursor_{markings_};
    std::vector<State> states_;
    /// By the id of a marking.
    std::vector<StateId> state_ids_;
    std::vector<Arc> arcs_;
    EventNumbers events_;
};

static_assert(TransitionSystem<LazyGraph>);

} // namespace tinct
