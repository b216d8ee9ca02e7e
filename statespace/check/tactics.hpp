#pragma once

#include "statespace/system/simulator.hpp"

namespace tinct {

/// How a walk looks for a deadlock. No one rule suits every net, so guided walks take turns.
enum class Tactic {
    /// Takes away the tokens that the last step's follow-up needs. That builds a circular wait.
    Block,
    /// Takes the tokens that most other events need.
    Crowd,
    /// Strongly favours some transitions, chosen anew for each walk.
    Favour,
    Uniform,
};
constexpr std::size_t tactic_count = 4;

/// Makes the choices of one walk.
class TacticalChooser {
public:
    /// The simulator has just been started.
    TacticalChooser(Tactic tactic, Simulator& simulator);

    BindingId choose(Simulator& simulator);

    /// The events that it holds from one step to the next.
    std::span<Event> held_events() { return earlier_; }

private:
    BindingId choose_by_weight(Simulator& simulator);
    BindingId choose_most_conflicting(Simulator& simulator);
    void find_targets(Simulator& simulator);

    Tactic tactic_;
    /// By transition.
    std::vector<std::uint64_t> weights_;
    /// The events that were enabled before the last step.
    std::vector<Event> earlier_;

    // These only save allocations.
    std::vector<std::uint64_t> sums_;
    std::vector<std::uint8_t> is_target_;
    std::vector<int> targets_of_token_;
    std::vector<BindingId> most_conflicting_;
};

} // namespace tinct
