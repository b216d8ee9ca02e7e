#include "testgen/conformance/script.hpp"

#include "testgen/conformance/state_set.hpp"

#include <algorithm>

namespace tinct {
namespace {

bool can_be_refused(LabelId label, const StateIds& states, const Specification& specification) {
    return judge(specification, states, {Answer::Kind::Refused, label}).is_allowed() &&
           (label == none || !specification.excuses(states, label));
}

} // namespace

Action action_for(const Specification& specification, ArcId arc) {
    return {specification.is_own(arc) ? Action::Kind::Wait : Action::Kind::Perform,
            specification.label_of(arc), arc};
}

Script script_of(const Specification& specification, std::span<const ArcId> walk) {
    Script script;
    for (const ArcId arc : walk) {
        script.push_back(action_for(specification, arc));
    }
    return script;
}

std::string to_string(const Action& action, const Specification& specification) {
    if (action.label == none) {
        return "wait";
    }
    const std::string& label = specification.labels()[action.label].text;
    if (action.kind == Action::Kind::Perform) {
        return label;
    }
    return (action.kind == Action::Kind::Refusal ? "not " : "wait ") + label;
}

std::string to_string(const Script& script, const Specification& specification) {
    std::string text;
    for (const Action& action : script) {
        text += (text.empty() ? "" : "; ") + to_string(action, specification);
    }
    return text;
}

ValidPart valid_part(const Script& script, const Specification& specification) {
    StateSet state_set(specification);
    ValidPart valid;
    for (const Action& action : script) {
        // A refusal is only asked for, so it rules out no state.
        const bool fits =
            action.is_move() ? state_set.follow({Answer::Kind::Occurred, action.label}).is_allowed()
                             : can_be_refused(action.label, state_set.states(), specification);
        if (fits) {
            valid.script.push_back({action.kind, action.label});
        } else {
            valid.dropped.push_back(&action - script.data());
        }
    }
    valid.walk = state_set.walk();
    return valid;
}

Run run_of(const Script& script, const Specification& specification) {
    const ValidPart valid = valid_part(script, specification);
    FiringRule rule(specification.net());
    Run run(specification.net().initial_marking);
    StateId state = initial_state;
    auto arc = valid.walk.begin();
    for (const Action& action : valid.script) {
        if (action.is_move()) {
            run.add(fire_event(rule, specification.system().event(*arc), run.last).value());
            state = specification.target(*arc++);
        } else if (action.kind == Action::Kind::Refusal &&
                   !specification.allows(state, action.label)) {
            if (const std::optional<Event>& event = specification.labels()[action.label].event) {
                run.steps.push_back({*event, {}, true});
            }
        }
    }
    return run;
}

} // namespace tinct
