#include "testgen/generate/update/label_follower.hpp"

#include "statespace/graph/predicates.hpp"

#include <algorithm>

namespace tinct {

LabelFollower::LabelFollower(const StateGraph& graph, const SuitePart& part) : graph_(&graph) {
    std::unordered_map<std::string, std::uint32_t> numbers;
    const auto number_of = [&](const std::string& label) {
        return numbers.try_emplace(label, static_cast<std::uint32_t>(numbers.size())).first->second;
    };
    for (const std::string& label : labels_of_events(graph)) {
        label_of_event_.push_back(number_of(label));
    }
    for (const SuiteStep& step : part.steps) {
        label_of_step_.push_back(number_of(step.label));
    }
}

std::size_t LabelFollower::follow(StateId start, std::span<const std::uint32_t> steps,
                                  const Visitor& visit) const {
    std::vector<StateId> states{start};
    std::vector<StateId> next;
    for (std::size_t position = 0; position < steps.size(); ++position) {
        next.clear();
        for (const StateId state : states) {
            for (const ArcId arc : graph_->arcs_of(state)) {
                if (label_of_event_[graph_->event_id(arc)] == label_of_step_[steps[position]]) {
                    visit(position, {state, arc});
                    next.push_back(graph_->target(arc));
                }
            }
        }
        if (next.empty()) {
            return position;
        }
        std::ranges::sort(next);
        states.assign(next.begin(), std::unique(next.begin(), next.end()));
    }
    return steps.size();
}

} // namespace tinct
