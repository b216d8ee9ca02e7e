#pragma once

#include "cpn/firing/binder.hpp"
#include "statespace/store/join_table.hpp"
#include "statespace/system/word_events.hpp"

namespace tinct {

/// Finds the events that a packed marking enables, and interprets each only once.
///
/// Inscriptions are pure, so what a binding plan makes of a sequence of colours holds in every
/// marking. The memo is a tree of those answers. A node is a binding, complete or waiting for a
/// token, with the tokens that it needs compiled to word operations. Its children are what became
/// of it for each colour that it was offered; a refusal is remembered too. Only colours that were
/// present together in a reached marking are ever tried together. The top of the tree is indexed by
/// colour, so a marking visits only the nodes that its own tokens start.
///
/// Each thread has its own memo, so nothing here is shared or locked.
class EventMemo {
public:
    using NodeId = std::uint32_t;

    /// What is known about firing a complete binding.
    struct Firing {
        enum class Status : std::uint8_t {
            Unknown,
            Ready,
            Misfit,
            /// It has reset arcs, so it has no fixed effect.
            Resets
        };

        Status status = Status::Unknown;
        WordEvents::Effect effect = {};
        /// The caller's number for the event.
        std::uint32_t event_number = std::numeric_limits<std::uint32_t>::max();
    };

    EventMemo(const PreparedNet& net, ColourTable& colours, const Layout& layout);

    /// Recompiles the word operations. Nothing is interpreted again.
    void adopt(const Layout& layout);

    /// Valid until the next call.
    std::span<const NodeId> enabled(const PackedMarking& marking);

    /// Evaluates the outputs of an enabled node, the first time. Throws if that fails.
    Firing& firing(NodeId node) {
        if (nodes_[node].firing.status == Firing::Status::Unknown) {
            compile_firing(node);
        }
        return nodes_[node].firing;
    }
    const WordEvents& operations() const { return operations_; }
    const Holdings& taken(NodeId node) const { return origins_[node].taken; }
    const Holdings& given(NodeId node) const { return origins_[node].given.value(); }
    const PreparedTransition& transition(NodeId node) const {
        return net_->transitions[origins_[node].candidate.transition];
    }
    Event event(NodeId node) { return binder_.event_of(origins_[node].candidate); }

private:
    static constexpr std::uint32_t absent = std::numeric_limits<std::uint32_t>::max();

    /// The part of a node that the hot loop reads.
    struct Node {
        WordEvents::Need need;
        /// Absent when the binding is complete.
        PlaceId awaited = absent;
        /// Where `refused_` has a mask of the refused colours for each stretch of that place.
        std::uint32_t refusals = absent;
        Firing firing = {};
    };

    struct Origin {
        Candidate candidate;
        Holdings taken;
        std::optional<Holdings> given = {};
    };

    /// The bindings that the colours of one place start.
    struct Starters {
        std::vector<Candidate> waiting;
        /// Each needs some tokens before any draw, and is filed under one colour of those.
        std::unordered_map<Value, std::vector<Candidate>> anchored;
    };

    struct Trigger {
        Slice nodes{absent, absent};
        /// The bits of its field.
        Word mask = 0;
    };

    void add_starters();
    void forget_if_full();
    void reset();

    void visit(Slice nodes, const PackedMarking& marking);
    void join(NodeId node, const PackedMarking& marking);
    Slice children(NodeId node, PlaceId place, ColourId colour);
    Slice started_by(PlaceId place, ColourId colour);
    Slice add_nodes(std::vector<Candidate> candidates);
    void compile_firing(NodeId node);
    void keep_most_urgent();
    void drop_inhibited(const PackedMarking& marking);

    const PreparedNet* net_;
    ColourTable* colours_;
    const Layout* layout_;
    Binder binder_;
    bool has_priorities_ = false;
    bool has_inhibitors_ = false;

    std::vector<Starters> starters_;
    /// Complete bindings that need no token at all.
    std::vector<Candidate> unconditional_;

    std::vector<Node> nodes_;
    std::vector<Origin> origins_;
    Slice unconditional_nodes_;
    /// By place and colour.
    std::vector<std::vector<Slice>> started_;
    JoinTable joins_;
    std::size_t markings_since_reset_ = 0;

    // For the current layout.
    WordEvents operations_;
    /// By word: the fields of the places that start something.
    std::vector<Word> starting_bits_;
    /// By bit.
    std::vector<Trigger> triggers_;
    std::vector<Word> refused_;

    std::vector<NodeId> enabled_;
};

} // namespace tinct
