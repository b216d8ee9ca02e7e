#include "testgen/conformance/script.hpp"

#include "cpn/source/suggestion.hpp"
#include "testgen/conformance/state_set.hpp"

#include <algorithm>

namespace tinct {
namespace {

std::map<std::string, Action> actions_by_text(const Model& model) {
    std::map<std::string, Action> actions{{"wait", {Action::Kind::Wait}}};
    const auto add = [&](const Action& action) {
        actions.insert_or_assign(to_string(action, model), action);
    };
    for (const LabelId label : IdRange(0, model.labels().size())) {
        add({model.labels()[label].is_own ? Action::Kind::Wait : Action::Kind::Refusal, label});
    }
    for (const LabelId label : IdRange(0, model.labels().size())) {
        if (!model.labels()[label].is_own) {
            add({Action::Kind::Perform, label});
        }
    }
    return actions;
}

/// A label may hold a semicolon, so a step ends at the first one after which it is known.
Span next_step(const SourcePointer& source, std::size_t begin,
               const std::map<std::string, Action>& actions) {
    const std::string& text = source->text;
    std::optional<Span> first;
    for (std::size_t end = begin; end < text.size();) {
        end = std::min(text.find(';', end + 1), text.size());
        const std::size_t last = text.find_last_not_of(" \t\r\n", end - 1) + 1;
        Span span{source, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(last)};
        if (actions.contains(std::string(span.text()))) {
            return span;
        }
        first = first.value_or(span);
    }
    std::vector<std::string> known;
    for (const auto& [written, action] : actions) {
        known.push_back(written);
    }
    throw unknown_name("step", {std::string(first->text()), *first}, known);
}

/// For the first action of the script that `valid_part` leaves out.
const char* why_dropped(const Script& script, std::size_t position, const Model& model) {
    if (script[position].kind == Action::Kind::Refusal) {
        return "the net allows this event here";
    }
    const Script before(script.begin(), script.begin() + std::ptrdiff_t(position));
    const StateId state = end_of(model.graph(), valid_part(before, model).walk);
    return model.graph().is_expanded(state)
               ? "the net does not allow this event here"
               : "this step lies beyond the part of the state space that was explored";
}

} // namespace

Action action_for(const Model& model, ArcId arc) {
    return {model.is_own(arc) ? Action::Kind::Wait : Action::Kind::Perform, model.label_of(arc),
            arc};
}

Script script_of(const Model& model, std::span<const ArcId> walk) {
    Script script;
    for (const ArcId arc : walk) {
        script.push_back(action_for(model, arc));
    }
    return script;
}

std::string to_string(const Action& action, const Model& model) {
    if (action.label == none) {
        return "wait";
    }
    const std::string& label = model.labels()[action.label].text;
    if (action.kind == Action::Kind::Perform) {
        return label;
    }
    return (action.kind == Action::Kind::Refusal ? "not " : "wait ") + label;
}

std::string to_string(const Script& script, const Model& model) {
    std::string text;
    for (const Action& action : script) {
        text += (text.empty() ? "" : "; ") + to_string(action, model);
    }
    return text;
}

Script read_script(const SourcePointer& source, const Model& model) {
    const std::map<std::string, Action> actions = actions_by_text(model);
    constexpr std::string_view separators = "; \t\r\n";
    Script script;
    std::vector<Span> spans;
    for (std::size_t begin = source->text.find_first_not_of(separators); begin != std::string::npos;
         begin = source->text.find_first_not_of(separators, spans.back().end)) {
        spans.push_back(next_step(source, begin, actions));
        script.push_back(actions.at(std::string(spans.back().text())));
    }
    if (const ValidPart valid = valid_part(script, model); !valid.dropped.empty()) {
        const std::size_t position = valid.dropped.front();
        throw InputError(spans[position], why_dropped(script, position, model));
    }
    return script;
}

ValidPart valid_part(const Script& script, const Model& model) {
    StateSet state_set(model);
    ValidPart valid;
    for (const Action& action : script) {
        const auto forbids = [&](StateId state) {
            return !model.allows(state, action.label);
        };
        const bool fits = action.is_move() ? !std::ranges::all_of(state_set.states(), forbids)
                                           : std::ranges::any_of(state_set.states(), forbids);
        if (!fits) {
            valid.dropped.push_back(&action - script.data());
            continue;
        }
        valid.script.push_back({action.kind, action.label});
        if (action.is_move()) {
            state_set.move(state_set.arcs_with(action.label));
        }
    }
    valid.walk = state_set.walk();
    return valid;
}

Refusals::Refusals(const Model& model, std::size_t most_in_a_state)
    : model_(model), most_in_a_state_(most_in_a_state), visited_(model.graph().state_count()) {}

Script Refusals::with_refusals(const Script& script) {
    Script result = claim(initial_state);
    for (const Action& action : script) {
        result.push_back(action);
        std::ranges::move(claim(model_.graph().target(action.arc)), std::back_inserter(result));
    }
    return result;
}

void Refusals::give_back(StateId state) {
    const std::scoped_lock lock(mutex_);
    visited_[state] = false;
}

Script Refusals::claim(StateId state) {
    const std::scoped_lock lock(mutex_);
    Script script;
    if (visited_[state] || !model_.graph().is_expanded(state)) {
        return script;
    }
    visited_[state] = true;
    const std::size_t labels = model_.labels().size();
    for (std::size_t tried = 0; tried < labels && script.size() < most_in_a_state_; ++tried) {
        const LabelId label = std::exchange(next_label_, (next_label_ + 1) % labels);
        if (!model_.labels()[label].is_own && !model_.allows(state, label)) {
            script.push_back({Action::Kind::Refusal, label});
        }
    }
    return script;
}

} // namespace tinct
