#include "statespace/check/tactics.hpp"

#include <algorithm>

namespace tinct {

TacticalChooser::TacticalChooser(Tactic tactic, Simulator& simulator)
    : tactic_(tactic), weights_(simulator.evaluator().net().transitions.size()) {
    for (std::uint64_t& weight : weights_) {
        weight = std::uint64_t{1} << (8 * simulator.choose(4));
    }
}

BindingId TacticalChooser::choose(Simulator& simulator) {
    if (tactic_ == Tactic::Uniform) {
        return simulator.choose_uniformly();
    }
    return tactic_ == Tactic::Favour ? choose_by_weight(simulator)
                                     : choose_most_conflicting(simulator);
}

BindingId TacticalChooser::choose_by_weight(Simulator& simulator) {
    IncrementalRule& rule = simulator.rule();
    const std::span<const BindingId> enabled = rule.enabled();
    sums_.clear();
    std::uint64_t sum = 0;
    for (const BindingId binding : enabled) {
        sum += weights_[rule.event(binding).transition];
        sums_.push_back(sum);
    }
    return enabled[std::ranges::upper_bound(sums_, simulator.choose(sum)) - sums_.begin()];
}

/// To starve, they are the events that the last step has enabled. Both lists are in one order.
void TacticalChooser::find_targets(Simulator& simulator) {
    is_target_.assign(simulator.rule().enabled().size(), 1);
    if (tactic_ == Tactic::Crowd) {
        return;
    }
    const std::vector<Event>& enabled = simulator.enabled();
    auto old = earlier_.begin();
    for (std::size_t position = 0; position < enabled.size(); ++position) {
        while (old != earlier_.end() && *old != enabled[position] && *old < enabled[position]) {
            ++old;
        }
        if (old != earlier_.end() && *old == enabled[position]) {
            is_target_[position] = 0;
            ++old;
        }
    }
    earlier_ = enabled;
}

/// The conflicts of an event are the targets that need each of its tokens, itself aside.
BindingId TacticalChooser::choose_most_conflicting(Simulator& simulator) {
    find_targets(simulator);
    IncrementalRule& rule = simulator.rule();
    const std::span<const BindingId> enabled = rule.enabled();
    targets_of_token_.resize(std::max(targets_of_token_.size(), rule.token_count()));
    const auto count_targets = [&](int sign) {
        for (std::size_t position = 0; position < enabled.size(); ++position) {
            for (const BindingMemo::Need& need : rule.needs(enabled[position])) {
                targets_of_token_[need.token] += sign * is_target_[position];
            }
        }
    };
    const auto conflicts_of = [&](std::size_t position) {
        int conflicts = 0;
        for (const BindingMemo::Need& need : rule.needs(enabled[position])) {
            conflicts += targets_of_token_[need.token] - is_target_[position];
        }
        return tactic_ == Tactic::Block && is_target_[position] != 0 ? -1 : conflicts;
    };

    count_targets(1);
    int most_conflicts = -1;
    most_conflicting_.clear();
    for (std::size_t position = 0; position < enabled.size(); ++position) {
        const int conflicts = conflicts_of(position);
        if (conflicts > most_conflicts) {
            most_conflicts = conflicts;
            most_conflicting_.clear();
        }
        if (conflicts == most_conflicts) {
            most_conflicting_.push_back(enabled[position]);
        }
    }
    count_targets(-1);
    return most_conflicting_[simulator.choose(most_conflicting_.size())];
}

} // namespace tinct
