#pragma once

#include "cpn/firing/binder.hpp"
#include "statespace/store/join_table.hpp"
#include "statespace/system/commutation.hpp"
#include "statespace/system/word_events.hpp"

namespace tinct {

/// Throws if the transition has led to more tokens of one colour than a place can hold.
void require_counts_in_range(const Holdings& marking, const PreparedTransition& transition);

/// Finds the events that a packed marking enables, and interprets each only once.
///
/// Inscriptions are pure, so what a binding plan makes of a sequence of colours holds in every
/// marking. The memo is a tree of those answers. A node is a binding, complete or waiting for a
/// token, with the tokens that it needs compiled to word operations. Its children are what became
/// of it for each colour that it was offered; a refusal is remembered too. Only colours that were
/// present together in a reached marking are ever tried together. The top of the tree is indexed by
/// colour, so a marking visits only the nodes that its own tokens start.
///
/// Whether a need is met cannot be foreseen, so nodes pass through lists, and not through branches.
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
        /// The caller's number for the event.
        std::uint32_t event_number = std::numeric_limits<std::uint32_t>::max();
        WordEvents::Effect effect = {};
        Footprint footprint = {};
    };

    EventMemo(const PreparedNet& net, ColourTable& colours, const Layout& layout);

    /// Recompiles the word operations. Nothing is interpreted again.
    void adopt(const Layout& layout);

    /// Takes up the numbers that the table has given to the colours that it wanted.
    void settle();

    /// Valid until the next call.
    std::span<const NodeId> enabled(const PackedMarking& marking) {
        return has_priorities_ ? most_urgent_of(bindings(marking)) : bindings(marking);
    }
    /// The same without regard to priorities.
    std::span<const NodeId> bindings(const PackedMarking& marking);
    /// It changes when the memo has been dropped, and with it the ids of its nodes.
    std::size_t generation() const { return generation_; }

    /// Evaluates the outputs of an enabled node, the first time. Throws if that fails.
    Firing& firing(NodeId node) {
        if (firings_[node].status == Firing::Status::Unknown) [[unlikely]] {
            compile_firing(node);
        }
        return firings_[node];
    }
    /// By node, as far as they are known.
    std::span<const Firing> firings() const { return firings_; }
    /// The most colours that any firing so far changes.
    std::size_t most_changes() const { return most_changes_; }

    const WordEvents& operations() const { return operations_; }
    const Candidate& candidate(NodeId node) const { return origins_[node].candidate; }
    const Holdings& taken(NodeId node) const { return origins_[node].taken; }
    const Holdings& given(NodeId node) const { return origins_[node].given.value(); }
    const PreparedTransition& transition(NodeId node) const {
        return net_->transitions[origins_[node].candidate.transition];
    }
    Event event(NodeId node);

private:
    static constexpr std::uint32_t absent = std::numeric_limits<std::uint32_t>::max();

    /// The part of a node that the hot loop reads.
    struct Node {
        WordEvents::Need need;
        /// Absent when the binding is complete.
        PlaceId awaited = absent;
        /// If that place has fields: where they begin in `open_fields_`.
        std::uint32_t open_fields = absent;
    };

    struct Origin {
        Candidate candidate;
        /// The node that has waited for the token, if any.
        NodeId parent;
        /// It and the parent's tokens are present wherever the node is visited.
        Holding offered;
        Holdings taken = {};
        std::optional<Holdings> given = {};
        Value binding = {};
    };

    /// The bindings that the colours of one place start.
    struct Starters {
        std::vector<Candidate> waiting;
        /// Each needs some tokens before any draw, and is filed under one colour of those.
        std::unordered_map<Value, std::vector<Candidate>> anchored;
    };

    /// For one word, of the fields that start something: their top bits, and their others.
    struct StartingFields {
        Word top_bits = 0;
        Word low_bits = 0;
    };

    /// The fields in one word whose colours a waiting binding has not refused.
    struct OpenFields {
        Word mask;
        std::uint32_t word;
        bool is_last;
    };

    void add_starters();
    void find_starting_bits();
    void forget_if_full();
    void reset();

    NodeId* list_started(const PackedMarking& marking);
    NodeId* join(NodeId node, const PackedMarking& marking, NodeId* end);
    NodeId* join_fields(NodeId node, const Word* words, NodeId* end);
    NodeId* join_first_fields(NodeId node, const Word* words, NodeId* end);
    NodeId* learn_trigger(std::size_t bit, NodeId* end);
    NodeId* append_started(PlaceId place, ColourId colour, NodeId* end);
    NodeId* append_children(NodeId node, ColourId colour, NodeId* end);
    NodeId* learn_started(PlaceId place, ColourId colour, NodeId* end);
    NodeId* learn_children(NodeId node, ColourId colour, NodeId* end);
    NodeId* make_room_in_lists(NodeId* end);
    Slice add_nodes(std::vector<Candidate> candidates, NodeId parent, const Holding& offered);
    void number_demand(NodeId node);
    void compile_need(NodeId node);
    void compile_firing(NodeId node);
    std::span<const NodeId> most_urgent_of(std::span<const NodeId> found);
    bool is_inhibited(NodeId node, const PackedMarking& marking) const;

    const PreparedNet* net_;
    ColourTable* colours_;
    const Layout* layout_;
    Binder binder_;
    Footprints footprints_;
    bool has_priorities_;
    bool has_inhibitors_ = false;

    std::vector<Starters> starters_;
    /// Complete bindings that need no token at all.
    std::vector<Candidate> unconditional_;

    std::vector<Node> nodes_;
    std::vector<Firing> firings_;
    std::vector<Origin> origins_;
    /// Those that take or give a colour that has no number yet.
    std::vector<NodeId> unsettled_;
    Slice unconditional_nodes_;
    /// By place and colour.
    std::vector<std::vector<Slice>> started_;
    JoinTable joins_;
    std::size_t markings_since_reset_ = 0;
    std::size_t generation_ = 0;
    std::size_t most_changes_ = 0;

    // For the current layout.
    WordEvents operations_;
    std::vector<StartingFields> starting_fields_;
    /// The places with slots that start something.
    std::vector<PlaceId> starting_slots_;
    /// By the top bit of a field: what it starts.
    std::vector<Slice> triggers_;
    std::vector<OpenFields> open_fields_;

    // Lists for one marking. Each has room for all nodes, and a few more.
    std::vector<NodeId> to_visit_;
    std::vector<NodeId> waiting_;
    std::vector<NodeId> enabled_;
};

} // namespace tinct
