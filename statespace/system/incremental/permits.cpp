#include "statespace/system/incremental/permits.hpp"

#include "cpn/net/input_places.hpp"
#include "statespace/system/incremental/direct_bindings.hpp"

#include <algorithm>
#include <utility>

namespace tinct {
namespace {

/// Up to so many combinations, a list is cheap.
constexpr double most_listed = 10'000;

template <typename Step>
std::size_t count_steps_of(const PreparedTransition& transition) {
    return std::ranges::count_if(transition.plan, [](const BindingStep& step) {
        return std::holds_alternative<Step>(step);
    });
}

/// With a single draw, there are no more bindings than tokens.
bool can_be_sampled(const PreparedTransition& transition, const Binder& binder,
                    const TokenTable& tokens) {
    return count_steps_of<TakeStep>(transition) > 1 &&
           count_steps_of<EnumerateStep>(transition) == 0 && !transition.side_effects &&
           !has_varying_bindings(transition, binder) &&
           std::ranges::none_of(input_places(transition),
                                [&](PlaceId place) { return tokens.is_timed(place); });
}

} // namespace

bool has_varying_bindings(const PreparedTransition& transition, const Binder& binder) {
    const std::optional<SideEffects>& effects = transition.side_effects;
    const bool has_outcomes_in_time = effects && !binder.defers_code_of(transition) &&
                                      (effects->knows_time || !transition.head_starts.empty());
    return transition.varies.enabling || has_outcomes_in_time ||
           (transition.varies.code && transition.has_code && !binder.defers_code_of(transition)) ||
           (transition.varies.outputs && !transition.head_starts.empty());
}

Permits::Permits(Binder& binder, TokenTable& tokens)
    : net_(&binder.evaluator().net()), binder_(&binder), tokens_(&tokens),
      entries_(net_->transitions.size()), dependents_(net_->places.size() + 1) {
    for (TransitionId id = 0; id < entries_.size(); ++id) {
        const PreparedTransition& transition = net_->transitions[id];
        entries_[id].can_be_sampled = can_be_sampled(transition, binder, tokens);
        std::vector<PlaceId> places =
            entries_[id].can_be_sampled ? input_places(transition) : std::vector<PlaceId>();
        std::ranges::copy(transition.inhibitors, std::back_inserter(places));
        std::ranges::transform(transition.weighted_inhibitors, std::back_inserter(places),
                               &WeightedInhibitor::place);
        for (const PlaceId place : places) {
            dependents_[place].push_back(id);
        }
        if (!places.empty()) {
            entries_[id].is_needed = true;
            needing_.push_back(id);
        }
    }
}

void Permits::begin_run() {
    allows_sampling_ = true;
    sampled_.clear();
    random_.reset();
    for (const TransitionId transition : needing_) {
        entries_[transition].threshold = most_listed;
        mark_due(transition);
    }
}

void Permits::stop_sampling() {
    allows_sampling_ = false;
    for (const TransitionId transition : sampled_) {
        mark_due(transition);
    }
}

void Permits::mark_due(TransitionId transition) {
    if (!std::exchange(entries_[transition].is_due, true)) {
        due_.push_back(transition);
    }
}

void Permits::update() {
    for (const TokenTable::Changed& changed : tokens_->changed()) {
        for (const TransitionId transition : dependents_[tokens_->place(changed.token)]) {
            mark_due(transition);
        }
    }
    for (; !due_.empty(); due_.pop_back()) {
        const TransitionId transition = due_.back();
        const bool is_free = !is_inhibited(net_->transitions[transition]);
        const bool is_sampled = is_free && is_worth_sampling(transition);
        if (is_sampled) {
            sampled_.insert(transition);
        } else if (!sampled_.empty()) {
            sampled_.erase(transition);
        }
        const TokenId permit = tokens_->permit_of(transition);
        if (const bool is_granted = is_free && !is_sampled;
            is_granted != (tokens_->count(permit) > 0)) {
            tokens_->apply({permit, is_granted ? 1 : -1});
        }
        entries_[transition].is_due = false;
    }
}

bool Permits::is_inhibited(const PreparedTransition& transition) const {
    const auto is_marked = [&](PlaceId place) {
        return tokens_->total_on(place) > 0;
    };
    const auto is_reached = [&](const WeightedInhibitor& inhibitor) {
        return tokens_->total_on(inhibitor.place) >= inhibitor.weight;
    };
    return std::ranges::any_of(transition.inhibitors, is_marked) ||
           std::ranges::any_of(transition.weighted_inhibitors, is_reached);
}

// Sampling pays where many combinations are bindings. It takes more to begin than to go on, so that
// a transition near the border is not listed anew at every other step.
bool Permits::is_worth_sampling(TransitionId transition) {
    constexpr int most_tries = 64;
    constexpr int hits_to_begin = 8;
    Entry& entry = entries_[transition];
    if (!allows_sampling_ || !entry.can_be_sampled) {
        return false;
    }
    const double combinations = count_combinations(net_->transitions[transition], *tokens_);
    if (combinations <= entry.threshold) {
        return false;
    }
    std::mt19937_64& random = random_ ? *random_ : random_.emplace();
    int missing_hits = sampled_.contains(transition) ? 1 : hits_to_begin;
    for (int tries = 0; tries < most_tries && missing_hits > 0; ++tries) {
        missing_hits -= sample_binding(transition, *binder_, *tokens_, random) ? 1 : 0;
    }
    entry.threshold = missing_hits == 0 ? most_listed : 2 * combinations;
    return missing_hits == 0;
}

} // namespace tinct
