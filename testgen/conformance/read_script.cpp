#include "cpn/source/suggestion.hpp"
#include "testgen/conformance/read_label.hpp"
#include "testgen/conformance/script.hpp"
#include "testgen/conformance/state_set.hpp"

namespace tinct {
namespace {

std::map<std::string, Action> actions_by_text(const Specification& specification) {
    std::map<std::string, Action> actions{{"wait", {Action::Kind::Wait}}};
    const auto add = [&](const Action& action) {
        actions.insert_or_assign(to_string(action, specification), action);
    };
    for (const LabelId label : IdRange(0, specification.labels().size())) {
        add({specification.labels()[label].is_own ? Action::Kind::Wait : Action::Kind::Refusal,
             label});
    }
    for (const LabelId label : IdRange(0, specification.labels().size())) {
        if (!specification.labels()[label].is_own) {
            add({Action::Kind::Perform, label});
        }
    }
    return actions;
}

/// Where states are made on demand, a label is known only once an arc with it has been met.
bool learns_labels_in(const StateIds& states, const Specification& specification) {
    const std::size_t known = specification.labels().size();
    for (const StateId state : states) {
        for (const ArcId arc : specification.system().arcs_of(state)) {
            specification.label_of(arc);
        }
    }
    return specification.labels().size() > known;
}

/// A request need not be allowed anywhere that has been seen, least of all one that is refused.
bool learns_request(std::string_view text, const Specification& specification) {
    constexpr std::string_view negation = "not ";
    return read_label(text.substr(text.starts_with(negation) ? negation.size() : 0),
                      specification) != none;
}

/// A label may hold a semicolon, so a step ends at the first one after which it is known.
Span next_step(const SourcePointer& source, std::size_t begin,
               std::map<std::string, Action>& actions, const Specification& specification) {
    const std::string& text = source->text;
    std::optional<Span> first;
    for (std::size_t end = begin; end < text.size();) {
        end = std::min(text.find(';', end + 1), text.size());
        const std::size_t last = text.find_last_not_of(" \t\r\n", end - 1) + 1;
        Span span{source, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(last)};
        const std::string step(span.text());
        if (!actions.contains(step) && learns_request(step, specification)) {
            actions = actions_by_text(specification);
        }
        if (actions.contains(step)) {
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
const char* why_dropped(const Script& script, std::size_t position,
                        const Specification& specification) {
    const Script before(script.begin(), script.begin() + std::ptrdiff_t(position));
    const StateId state = end_of(specification.system(), valid_part(before, specification).walk);
    if (script[position].kind == Action::Kind::Refusal) {
        return specification.excuses({state}, script[position].label)
                   ? "only an assumed part of the net forbids this event here"
                   : "the net allows this event here";
    }
    return specification.system().is_expanded(state)
               ? "the net does not allow this event here"
               : "this step lies beyond the part of the state space that was explored";
}

} // namespace

Script read_script(const SourcePointer& source, const Specification& specification) {
    std::map<std::string, Action> actions = actions_by_text(specification);
    StateSet state_set(specification);
    constexpr std::string_view separators = "; \t\r\n";
    Script script;
    std::vector<Span> spans;
    for (std::size_t begin = source->text.find_first_not_of(separators); begin != std::string::npos;
         begin = source->text.find_first_not_of(separators, spans.back().end)) {
        if (learns_labels_in(state_set.states(), specification)) {
            actions = actions_by_text(specification);
        }
        spans.push_back(next_step(source, begin, actions, specification));
        script.push_back(actions.at(std::string(spans.back().text())));
        if (script.back().is_move()) {
            state_set.follow({Answer::Kind::Occurred, script.back().label});
        }
    }
    if (const ValidPart valid = valid_part(script, specification); !valid.dropped.empty()) {
        const std::size_t position = valid.dropped.front();
        throw InputError(spans[position], why_dropped(script, position, specification));
    }
    return script;
}

} // namespace tinct
