#include "statespace/system/incremental/effects.hpp"

#include "cpn/firing/stand_ins.hpp"
#include "cpn/ml/values/model_time.hpp"

#include <algorithm>

namespace tinct {

FiringEffects::Effect FiringEffects::of(BindingId binding, Value now) {
    const Candidate& candidate = memo_->candidate(binding);
    const bool is_known = binding < known_.size() && known_[binding];
    const Effect effect =
        is_known ? Effect{known_[binding]->of(known_changes_)} : work_out(binding, now);
    check_counts(effect.changes, candidate);
    return effect;
}

FiringEffects::Effect FiringEffects::work_out(BindingId binding, Value now) {
    const PreparedTransition& transition = net_->transitions[memo_->candidate(binding).transition];
    if (net_->clock) {
        binder_->evaluator().world().clock = now;
    }
    const bool has_results = binder_->defers_code_of(transition);
    if (has_results) {
        with_results_ = memo_->candidate(binding);
        binder_->run_code(with_results_);
    }
    changes_.clear();
    add_inputs(binding);
    add_outputs(has_results ? with_results_ : memo_->candidate(binding), now);
    for (const PlaceId place : transition.resets) {
        add_reset(place, now);
    }
    if (net_->clock) {
        changes_.push_back({tokens_->tokens_on(*net_->clock).front(), -1});
        changes_.push_back({tokens_->id_of(*net_->clock, now), 1});
    }
    sum_up();
    for (const PickedSet& set : net_->picked_sets) {
        add_next_stand_in(set);
    }

    if (has_results) {
        const bool is_same_event = with_results_.values == memo_->candidate(binding).values;
        return is_same_event ? Effect{changes_}
                             : Effect{changes_, binder_->event_of(with_results_)};
    }
    if (!net_->has_derived_places() && !transition.varies.outputs && transition.resets.empty()) {
        const auto first = static_cast<std::uint32_t>(known_changes_.size());
        std::ranges::copy(changes_, std::back_inserter(known_changes_));
        known_.resize(memo_->binding_count());
        known_[binding] = Slice{first, static_cast<std::uint32_t>(known_changes_.size())};
    }
    return {changes_};
}

/// Of timed tokens, the oldest are taken.
void FiringEffects::add_inputs(BindingId binding) {
    for (auto [token, missing] : memo_->needs(binding)) {
        if (!tokens_->is_timed(tokens_->place(token))) {
            changes_.push_back({token, -std::int64_t{missing}});
            continue;
        }
        for (auto held = tokens_->stamps(token).begin(); missing > 0; ++held) {
            const Count taken = std::min(missing, held->second);
            changes_.push_back({token, -std::int64_t{taken}, held->first});
            missing -= taken;
        }
    }
}

void FiringEffects::add_outputs(const Candidate& candidate, Value now) {
    const PreparedTransition& transition = net_->transitions[candidate.transition];
    const std::vector<Tokens> outputs = binder_->outputs(candidate);
    const Value delay = transition.delay && net_->clock
                            ? binder_->time_of(*transition.delay, candidate)
                            : Value::integer(0);
    try {
        for (const auto& [place, colour, count, stamp] : outputs) {
            const Value start = stamp.is_defined() ? stamp : now;
            changes_.push_back({tokens_->id_of(place, colour), count,
                                tokens_->is_timed(place) ? later_by(start, delay) : Value()});
        }
    } catch (const LimitExceeded& limit) {
        throw with_binding({transition.name.span, limit.what()}, transition, candidate.values);
    }
}

/// It spares the tokens that are not yet ready.
void FiringEffects::add_reset(PlaceId place, Value now) {
    const auto is_ready = [&](Value stamp) {
        return !stamp.is_defined() || compare(stamp, now) <= 0;
    };
    std::erase_if(changes_, [&](const TokenChange& change) {
        return tokens_->place(change.token) == place && is_ready(change.stamp);
    });
    for (const auto& [token, count, stamp] : tokens_->content_of(place)) {
        if (is_ready(stamp)) {
            changes_.push_back({token, -count, stamp});
        }
    }
}

/// The other changes must have been summed up.
void FiringEffects::add_next_stand_in(const PickedSet& set) {
    Marking after;
    for (const PlaceId place : set.holders) {
        for (const TokenChange& held : tokens_->content_of(place)) {
            after.apply(tokens_->change_of(held));
        }
    }
    for (const TokenChange& change : changes_) {
        if (std::ranges::binary_search(set.holders, tokens_->place(change.token))) {
            after.apply(tokens_->change_of(change));
        }
    }
    changes_.push_back({tokens_->tokens_on(set.next).front(), -1});
    changes_.push_back({tokens_->id_of(set.next, next_stand_in(set, after)), 1});
    sum_up();
}

// The order is canonical, because that of the colours in the table follows from it.
void FiringEffects::sum_up() {
    std::ranges::sort(changes_, [&](const TokenChange& left, const TokenChange& right) {
        if (left.token == right.token) {
            return compare(left.stamp, right.stamp) < 0;
        }
        if (tokens_->place(left.token) != tokens_->place(right.token)) {
            return tokens_->place(left.token) < tokens_->place(right.token);
        }
        return compare(tokens_->colour(left.token), tokens_->colour(right.token)) < 0;
    });
    std::size_t kept = 0;
    for (const TokenChange change : changes_) {
        TokenChange* last = kept > 0 ? &changes_[kept - 1] : nullptr;
        if (last != nullptr && last->token == change.token && last->stamp == change.stamp) {
            last->count += change.count;
        } else {
            changes_[kept++] = change;
        }
    }
    changes_.resize(kept);
    std::erase_if(changes_, [](const TokenChange& change) { return change.count == 0; });
}

void FiringEffects::check_counts(std::span<const TokenChange> changes,
                                 const Candidate& candidate) const {
    try {
        std::int64_t count = 0;
        for (std::size_t index = 0; index < changes.size(); ++index) {
            const TokenId token = changes[index].token;
            const bool has_other_stamp_before = index > 0 && changes[index - 1].token == token;
            count = (has_other_stamp_before ? count : tokens_->count(token)) + changes[index].count;
            if (count > max_count) {
                checked_count(static_cast<std::uint64_t>(count));
            }
        }
    } catch (const LimitExceeded& limit) {
        const PreparedTransition& transition = net_->transitions[candidate.transition];
        throw with_binding({transition.name.span, limit.what()}, transition, candidate.values);
    }
}

Value FiringEffects::ready_time(BindingId binding) {
    const Candidate& candidate = memo_->candidate(binding);
    Value ready;
    for (const auto& [token, count] : memo_->needs(binding)) {
        if (!tokens_->is_timed(tokens_->place(token))) {
            continue;
        }
        auto last = tokens_->stamps(token).begin();
        for (std::uint64_t held = last->second; held < count; held += last->second) {
            ++last;
        }
        Value time = last->first;
        for (const auto& [place, head_start] :
             net_->transitions[candidate.transition].head_starts) {
            if (place == tokens_->place(token) && !candidate.failure) {
                time = earlier_by(time, binder_->time_of(head_start, candidate));
            }
        }
        ready = !ready.is_defined() || compare(time, ready) > 0 ? time : ready;
    }
    return ready;
}

} // namespace tinct
