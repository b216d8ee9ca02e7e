#include "testgen/conformance/refusals.hpp"

namespace tinct {

Refusals::Refusals(const Specification& specification, std::size_t most_in_a_state)
    : specification_(specification), most_in_a_state_(most_in_a_state) {}

Script Refusals::with_refusals(const Script& script) {
    Script result = claim(initial_state);
    for (const Action& action : script) {
        result.push_back(action);
        if (action.is_move()) {
            std::ranges::move(claim(specification_.target(action.arc)), std::back_inserter(result));
        }
    }
    return result;
}

void Refusals::exclude(StateId state, LabelId label) {
    const std::scoped_lock lock(mutex_);
    excluded_.insert({state, label});
}

void Refusals::give_back(StateId state) {
    const std::scoped_lock lock(mutex_);
    visited_.erase(state);
}

Script Refusals::claim(StateId state) {
    const std::scoped_lock lock(mutex_);
    Script script;
    if (most_in_a_state_ == 0 || !specification_.system().is_expanded(state) ||
        !visited_.insert(state).second) {
        return script;
    }
    const std::size_t labels = specification_.labels().size();
    for (std::size_t tried = 0; tried < labels && script.size() < most_in_a_state_; ++tried) {
        const LabelId label = std::exchange(next_label_, (next_label_ + 1) % labels);
        if (!specification_.labels()[label].is_own && !specification_.allows(state, label) &&
            !excluded_.contains({state, label}) && !specification_.excuses({state}, label)) {
            script.push_back({Action::Kind::Refusal, label});
        }
    }
    return script;
}

} // namespace tinct
