#pragma once

#include "cpn/firing/firing_rule.hpp"
#include "statespace/system/event_memo.hpp"

namespace tinct {

/// An arc by its event and the marking that it leads to.
struct HeldArc {
    Event event;
    Holdings next;
};

/// Finds the arcs of a timed marking from remembered events.
///
/// What binds a transition does not depend on stamps, so an `EventMemo` is shown the marking
/// without them, and the stamps then tell which of its bindings are ready first. What a binding
/// gives depends only on the time at which it occurs, and is remembered for each.
class TimedMemo {
public:
    /// Not where the clock takes part in binding or is relative, nor with picked values, references
    /// or head starts.
    static bool serves(const PreparedNet& net);

    TimedMemo(const PreparedNet& net, ColourTable& colours);
    TimedMemo(const TimedMemo&) = delete;
    TimedMemo& operator=(const TimedMemo&) = delete;

    /// Valid until the next call.
    std::span<const HeldArc> arcs_of(const Holdings& marking);

private:
    using NodeId = EventMemo::NodeId;

    /// A holding of the marking, by its colour without the stamp.
    struct Pile {
        Holding plain;
        /// Undefined on a place without time.
        Value stamp;
        /// In the marking.
        std::size_t position;
    };

    struct Unstamped {
        ColourId colour = unnumbered;
        Value stamp = {};
    };

    Unstamped unstamped(const Holding& holding);
    void sort_into_piles(const Holdings& marking);
    template <typename Visitor>
    void visit_oldest(NodeId node, const Visitor& visit) const;
    Value keep_first_ready(std::span<const NodeId> bindings, Value now);
    std::span<const Holding> outputs_of(NodeId node, Value now, ColourId time);
    void fire(NodeId node, const Holdings& marking, Value now, ColourId time, Holdings& next);

    const PreparedNet* net_;
    ColourTable* colours_;
    /// Numbers the colours without their stamps, and the times.
    ColourTable plain_colours_;
    Layout all_sparse_;
    EventMemo memo_;
    FiringRule rule_;
    /// By place and colour.
    std::vector<std::vector<Unstamped>> unstamped_;

    /// For a node and a time: a slice of `outputs_`.
    JoinTable known_outputs_;
    Holdings outputs_;
    std::size_t generation_of_outputs_ = 0;

    // For one marking.
    /// By colour, and the oldest first.
    std::vector<Pile> piles_;
    PackedMarking plain_marking_;
    std::vector<NodeId> ready_;
    Holdings left_;
    std::vector<HeldArc> arcs_;
};

} // namespace tinct
