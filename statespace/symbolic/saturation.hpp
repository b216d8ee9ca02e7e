#pragma once

#include "statespace/symbolic/relations.hpp"

namespace tinct {

/// Finds all reachable markings as one diagram, after Ciardo, Marmorstein and Siminiceanu,
/// "Saturation Unbound".
///
/// A node is *saturated* if it is closed under the transitions that touch no higher level. Nodes
/// are saturated from the bottom up, each as soon as it is made. Only saturated nodes are stored,
/// and so the diagrams on the way are seldom much larger than the last.
class Saturation {
public:
    /// One way in which the node under way has grown: from the `source` below the state `from`, a
    /// move has led to the `image` below the state `to`.
    struct Firing {
        LocalState from;
        NodeId source;
        PartId part;
        RelationId rest;
        LocalState to;
        NodeId image;
        /// If not, it goes on with a transition that has begun higher up.
        bool begins_transition;
    };

    /// Each place that a transition touches must be on a level.
    Saturation(const PtNet& net, VariableOrder order);

    /// Throws `Effort::Spent`, and can then be asked again.
    NodeId reachable(Effort& effort);
    /// At least so many markings are reachable.
    double markings_so_far() const;

    /// What is reachable while the higher levels stay as they are at first.
    NodeId start(LevelId level) const { return starts_[level]; }
    /// How `image` comes about, in order.
    std::vector<Firing> history_of_image(RelationId relation, NodeId node, LevelId level,
                                         Effort& effort);
    /// The same for `start`.
    std::vector<Firing> history_of_start(LevelId level, Effort& effort);

    Encoding& encoding() { return encoding_; }
    Relations& relations() { return relations_; }
    Forest& forest() { return forest_; }

private:
    /// A node under way. Recursion goes strictly down, so one for each level is enough.
    struct Draft {
        /// By local state.
        std::vector<NodeId> children;
        std::vector<std::uint8_t> is_pending;
        /// Those with a child.
        std::vector<LocalState> states;
        /// Those whose child has grown since the level's transitions were fired from it.
        std::vector<LocalState> pending;
        std::size_t next_pending = 0;
        /// Null but for a history.
        std::vector<Firing>* history = nullptr;
    };

    NodeId image(RelationId relation, NodeId node, LevelId level, Effort& effort);
    void begin(LevelId level, std::vector<Firing>* history);
    void add_image(RelationId relation, NodeId node, LevelId level, Effort& effort);
    void fire_from(DiagramEdge edge, RelationId relation, LevelId level, bool begins,
                   Effort& effort);
    bool add_child(LevelId level, LocalState state, NodeId child, Effort& effort);
    void saturate(LevelId level, Effort& effort);
    NodeId finish(LevelId level);

    Encoding encoding_;
    Relations relations_{encoding_};
    Forest forest_;
    OperationCache<2> images_;
    Relations::ByTop transitions_;
    std::vector<Draft> drafts_;
    std::vector<NodeId> starts_{leaf};
    /// Whether the draft of the next start has been begun.
    bool is_start_begun_ = false;
    std::vector<DiagramEdge> edges_;
};

} // namespace tinct
