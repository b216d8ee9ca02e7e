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
    return tactic_ == Tactic::Favour ? choose_by_weight(simulator) : choose_most_harmful(simulator);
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
void TacticalChooser::find_victims(Simulator& simulator) {
    is_victim_.assign(simulator.rule().enabled().size(), 1);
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
            is_victim_[position] = 0;
            ++old;
        }
    }
    earlier_ = enabled;
}

/// The harm of an event is the number of victims that need each of its tokens, itself aside.
BindingId TacticalChooser::choose_most_harmful(Simulator& simulator) {
    find_victims(simulator);
    IncrementalRule& rule = simulator.rule();
    const std::span<const BindingId> enabled = rule.enabled();
    victims_of_token_.resize(std::max(victims_of_token_.size(), rule.token_count()));
    const auto count_victims = [&](int sign) {
        for (std::size_t position = 0; position < enabled.size(); ++position) {
            for (const BindingMemo::Need& need : rule.needs(enabled[position])) {
                victims_of_token_[need.token] += sign * is_victim_[position];
            }
        }
    };
    const auto harm_of = [&](std::size_t position) {
        int harm = 0;
        for (const BindingMemo::Need& need : rule.needs(enabled[position])) {
            harm += victims_of_token_[need.token] - is_victim_[position];
        }
        return tactic_ == Tactic::Starve && is_victim_[position] != 0 ? -1 : harm;
    };

    count_victims(1);
    int most_harm = -1;
    most_harmful_.clear();
    for (std::size_t position = 0; position < enabled.size(); ++position) {
        const int harm = harm_of(position);
        if (harm > most_harm) {
            most_harm = harm;
            most_harmful_.clear();
        }
        if (harm == most_harm) {
            most_harmful_.push_back(enabled[position]);
        }
    }
    count_victims(-1);
    return most_harmful_[simulator.choose(most_harmful_.size())];
}

} // namespace tinct
