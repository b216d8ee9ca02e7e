#include "cpn/agents/agent_structure.hpp"

#include "cpn/source/checkpoint.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tinct {

Net with_questions(Net net) {
    if (net.agents) {
        std::ranges::copy(net.agents->questions, std::back_inserter(net.declarations));
    }
    return net;
}

AgentStructure::AgentStructure(const AgentView& view) : view_(view) {
    for (const PreparedParameter& parameter :
         std::span(view.net().parameters).last(view.agents().questions.size())) {
        answers_.push_back(list_to_vector(parameter.value));
    }
    for (ActorId actor = 0; actor < view.actors().size(); ++actor) {
        checkpoint();
        steps_.push_back(steps_after(actor, chart(actor).initial));
        for (StateIndex state = 0; state < chart(actor).states.size(); ++state) {
            time(actor, state); // Refuses one that is no time.
        }
    }
}

std::vector<const ChartStep*> AgentStructure::steps_from(ActorId actor, StateIndex state) const {
    std::vector<const ChartStep*> live;
    for (const std::size_t position : chart(actor).states[state].steps) {
        const ChartStep& step = chart(actor).steps[position];
        if (!step.guard_question || answer(actor, *step.guard_question).as_bool()) {
            live.push_back(&step);
        }
    }
    return live;
}

std::vector<const ChartStep*> AgentStructure::steps_after(ActorId actor,
                                                          std::vector<StateIndex> states) const {
    std::vector<bool> is_reached(chart(actor).states.size());
    std::set<const ChartStep*> found;
    while (!states.empty()) {
        const StateIndex state = states.back();
        states.pop_back();
        if (is_reached[state]) {
            continue;
        }
        is_reached[state] = true;
        for (const ChartStep* step : steps_from(actor, state)) {
            found.insert(step);
            std::ranges::copy(step->to, std::back_inserter(states));
        }
    }
    return {found.begin(), found.end()};
}

bool AgentStructure::may_reach(ActorId sender, const ChartStep& step, ActorId receiver) const {
    const Value address =
        step.address_question ? answer(sender, *step.address_question) : Value::nil();
    return address.is_nil() || address.head() == view_.actors()[receiver].index;
}

double AgentStructure::time(ActorId actor, StateIndex state) const {
    const ChartState& written = chart(actor).states[state];
    if (!written.time_question) {
        return 0;
    }
    const Value value = answer(actor, *written.time_question);
    if ((!value.is_int() && value.kind() != ValueKind::Real) || !std::isfinite(value.as_real()) ||
        value.as_real() < 0) {
        throw InputError(written.time->span,
                         "a time is a number from 0 up, and this is " + to_string(value));
    }
    return value.as_real();
}

std::uint64_t AgentStructure::capacity(std::size_t resource) const {
    return view_.net().initial_marking[*view_.place_of_resource(resource)].size();
}

Value AgentStructure::answer(ActorId actor, std::size_t question) const {
    return answers_[question][view_.actors()[actor].rank];
}

} // namespace tinct
