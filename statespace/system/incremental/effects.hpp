#pragma once

#include "statespace/system/incremental/binding_memo.hpp"

namespace tinct {

/// Tells what firing a binding changes. That is remembered where it is the same in every marking.
class FiringEffects {
public:
    FiringEffects(Binder& binder, TokenTable& tokens, const BindingMemo& memo)
        : net_(&binder.evaluator().net()), binder_(&binder), tokens_(&tokens), memo_(&memo) {}

    struct Effect {
        /// Each token and stamp once, and none that stays as it is. Valid until the next call.
        std::span<const TokenChange> changes;
        /// Where a code segment has been left until now: the event with its results.
        std::optional<Event> event = {};
    };

    /// For an enabled binding that occurs at `now`. Throws if the net fails in it.
    Effect of(BindingId binding, Value now);

    /// When the last of the tokens that it needs is ready. Undefined if none of them is timed.
    Value ready_time(BindingId binding);

private:
    Effect work_out(BindingId binding, Value now);
    void add_inputs(BindingId binding);
    void add_outputs(const Candidate& candidate, Value now);
    void add_reset(PlaceId place, Value now);
    void add_next_stand_in(const PickedSet& set);
    void sum_up();
    void check_counts(std::span<const TokenChange> changes, const Candidate& candidate) const;

    const PreparedNet* net_;
    Binder* binder_;
    TokenTable* tokens_;
    const BindingMemo* memo_;
    /// By binding.
    std::vector<std::optional<Slice>> known_;
    std::vector<TokenChange> known_changes_;
    /// The binding that occurs, with what its code and its draws have given.
    Candidate with_results_;
    std::vector<TokenChange> changes_;
};

} // namespace tinct
