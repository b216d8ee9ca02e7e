#pragma once

#include "statespace/symbolic/saturation.hpp"

namespace tinct {

/// Goes backward by some transitions, within sets of reachable markings. It only ever fires them
/// forward, from the markings of such a set, so it needs no inverse and meets no marking that
/// cannot be reached. Its functions throw `Effort::Spent`, and can then be asked again.
class Predecessors {
public:
    Predecessors(Saturation& saturation, std::span<const PtTransition> transitions);

    /// The `sources` from which one step leads to a target.
    NodeId before(NodeId sources, NodeId targets, Effort& effort);
    /// The targets, and the markings of the way from which steps along it lead to one. This is the
    /// constrained saturation of Zhao and Ciardo, "Symbolic CTL Model Checking of Asynchronous
    /// Systems Using Constrained Saturation".
    NodeId reaching(NodeId way, NodeId targets, Effort& effort);

private:
    /// With saturation, a result also has all that leads to it within the sources, by the
    /// transitions that touch no higher level.
    enum class Mode { OneStep, Saturated };

    /// By edge of the sources.
    using Children = std::vector<NodeId>;

    /// A move between two edges of a node, by their positions.
    struct LocalStep {
        std::size_t to;
        std::size_t from;
        RelationId rest;
        auto operator<=>(const LocalStep&) const = default;
    };

    NodeId preimage(Mode mode, RelationId relation, NodeId sources, NodeId targets, LevelId level,
                    Effort& effort);
    NodeId closure(NodeId way, NodeId targets, LevelId level, Effort& effort);
    std::vector<LocalStep> steps_within(NodeId way, const Children& children, LevelId level,
                                        Effort& effort);
    void saturate(NodeId way, Children& children, LevelId level, Effort& effort);
    NodeId node_of(NodeId sources, const Children& children);

    Forest* forest_;
    Relations* relations_;
    LevelId top_;
    std::optional<RelationId> all_;
    Relations::ByTop by_top_;
    /// By mode.
    std::array<OperationCache<3>, 2> preimages_;
    OperationCache<2> closures_;
};

} // namespace tinct
