#pragma once

#include "cpn/firing/binder.hpp"
#include "statespace/store/join_table.hpp"
#include "statespace/system/incremental/token_table.hpp"

namespace tinct {

using BindingId = std::uint32_t;

/// Keeps the bindings whose tokens are present up to date, at a cost in proportion to what changes.
///
/// It remembers what `Binder` has made of each sequence of colours: bindings that are complete, or
/// that wait for a token. One is active while all the tokens that it needs are there. Each colour
/// that comes is offered to the active bindings that wait on its place, and each pair is tried
/// only once. That is the network of Forgy, "Rete: A Fast Algorithm for the Many Pattern/Many
/// Object Pattern Match Problem", except that nothing is unlearnt when a token goes.
///
/// So inactive bindings pile up, and must cost nothing. Each watches just one token that it lacks,
/// as a clause does in Moskewicz and others, "Chaff: Engineering an Efficient SAT Solver".
class BindingMemo {
public:
    struct Need {
        TokenId token;
        Count count;
    };

    BindingMemo(Binder& binder, TokenTable& tokens);

    /// From now on the bindings of the transition are kept. With a permit, they all need it.
    void keep_bindings_of(TransitionId transition, bool has_permit);
    /// A complete binding that holds for this marking alone, and is not kept up to date.
    BindingId add_transient(Candidate candidate);

    /// Takes in the changes that the table lists.
    void update();
    /// The complete bindings that have ceased or begun to be active. One whose tokens have only
    /// changed their stamps is in both. The caller clears them.
    std::vector<BindingId> lost;
    std::vector<BindingId> gained;

    const Candidate& candidate(BindingId binding) const { return candidates_[binding]; }
    /// Each token once. It is valid until a binding is added.
    std::span<const Need> needs(BindingId binding) const {
        return nodes_[binding].needs.of(needs_);
    }

    /// Ids are below it.
    std::size_t binding_count() const { return nodes_.size(); }
    /// A measure of the memory that it takes.
    std::size_t weight() const { return nodes_.size() + offered_.size() / 8 + tokens_->size() / 2; }

private:
    struct Node {
        Slice needs;
        /// Those and the permit.
        Slice conditions;
        std::optional<PlaceId> awaited;
        /// Among the active bindings that wait on that place.
        std::uint32_t position = 0;
    };

    /// Goes with each need.
    struct Use {
        BindingId binding;
        /// Among the uses of its token, while the binding is active.
        std::uint32_t position = 0;
    };

    struct Watchers {
        /// The needs of active bindings.
        std::vector<std::uint32_t> uses;
        std::vector<BindingId> lacking;
        /// The `arrivals` of its place when the colour was last offered to all who wait there.
        std::uint64_t offered_at = 0;
    };

    struct Queue {
        std::vector<BindingId> waiting;
        std::uint64_t arrivals = 0;
    };

    BindingId add_node(Candidate candidate);
    void add_and_watch(std::vector<Candidate> candidates);
    void note_fall(TokenId token);
    void note_rise(TokenId token);
    void note_new_stamps(TokenId token);
    std::optional<TokenId> lacked_by(BindingId binding) const;
    void watch(BindingId binding);
    void activate(BindingId binding);
    void deactivate(BindingId binding);
    void offer(BindingId binding, TokenId token);

    Binder* binder_;
    TokenTable* tokens_;
    std::vector<bool> has_permit_;
    std::vector<Node> nodes_;
    std::vector<Candidate> candidates_;
    std::vector<Need> needs_;
    std::vector<Use> uses_;
    /// By token.
    std::vector<Watchers> watchers_;
    /// By place.
    std::vector<Queue> queues_;
    JoinTable offered_;
    std::vector<BindingId> woken_;
};

} // namespace tinct
