#pragma once

#include "statespace/store/slice.hpp"
#include "statespace/symbolic/encoding.hpp"

namespace tinct {

using RelationId = std::uint32_t;
/// The arcs of a transition that are on one level.
using PartId = std::uint32_t;

/// Sets of transitions as diagrams. A transition acts on each level by itself, so it is a sequence
/// of *parts* from its top level down. A relation is a trie of those, and equal subtries are
/// shared, so transitions that begin or end alike are fired together that far.
class Relations {
public:
    /// The part of a transition that has no arc on the level.
    static constexpr PartId no_arcs = 0;

    /// A way on from a local state.
    struct Move {
        PartId part;
        /// What is to be done on the lower levels.
        RelationId rest;
        /// For `target_of`.
        LocalState target = UINT32_MAX;
    };

    explicit Relations(Encoding& encoding) : encoding_(&encoding) {}

    /// All their places must be on levels, and there must be at least one transition.
    RelationId add(std::span<const PtTransition> transitions);
    /// By level, those of the transitions that change something and have their top there.
    using ByTop = std::vector<std::optional<RelationId>>;
    ByTop add_by_top(std::span<const PtTransition> transitions);
    /// From the top down.
    std::vector<PartId> parts_of(const PtTransition& transition);

    /// It leaves all higher levels alone. At level 0 it has nothing left to do.
    LevelId level(RelationId relation) const { return nodes_[relation].level; }
    /// Of one at level 0: how many transitions end there.
    std::size_t multiplicity(RelationId relation) const { return nodes_[relation].multiplicity; }
    const PtTransition& part(PartId part) const { return parts_[part]; }

    /// Those that the local state enables. They stay valid until this relation is asked again.
    std::span<Move> moves(RelationId relation, LocalState state, Effort& effort) {
        Node& node = nodes_[relation];
        if (state >= node.moves_from.size() || node.moves_from[state].end == UINT32_MAX) {
            find_moves(node, state, effort);
        }
        const Slice found = node.moves_from[state];
        return {node.moves.data() + found.begin, node.moves.data() + found.end};
    }

    /// It is made only on demand, since most never occur if the lower levels do not allow the move.
    LocalState target_of(Move& move, LevelId level, LocalState source) {
        if (move.target == UINT32_MAX) {
            move.target = after(move.part, level, source);
        }
        return move.target;
    }

private:
    using Branch = std::pair<PartId, RelationId>;
    /// It ends with an entry for level 0.
    using Sequence = std::vector<std::pair<LevelId, PartId>>;

    struct Node {
        LevelId level;
        std::size_t multiplicity;
        std::vector<Branch> branches;
        /// By local state.
        std::vector<Slice> moves_from = {};
        std::vector<Move> moves = {};
    };

    Sequence sequence_of(const PtTransition& transition);
    RelationId trie_of(std::span<const Sequence> sequences, std::size_t depth);
    RelationId node_with(LevelId level, std::size_t multiplicity, std::vector<Branch> branches);
    void find_moves(Node& node, LocalState state, Effort& effort);
    LocalState after(PartId part, LevelId level, LocalState source);

    Encoding* encoding_;
    std::vector<PtTransition> parts_{{}};
    std::map<PtTransition, PartId> part_ids_;
    std::vector<Node> nodes_;
    std::map<std::pair<std::size_t, std::vector<Branch>>, RelationId> node_ids_;
};

} // namespace tinct
