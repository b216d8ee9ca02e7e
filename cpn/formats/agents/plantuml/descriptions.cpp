#include "cpn/formats/agents/plantuml/descriptions.hpp"

#include "cpn/formats/agents/plantuml/markup.hpp"
#include "cpn/formats/common/names.hpp"
#include "cpn/source/letter_case.hpp"

#include <algorithm>

namespace tinct {
namespace {

/// What a line of a description begins with.
enum class DescriptionHeading { None, Entry, Exit, Prose };

DescriptionHeading heading_of_description(std::string_view head) {
    std::string word = in_lower_case(identifier_from(head));
    std::erase(word, '_');
    word.erase(0, word.starts_with("on") ? 2 : 0);
    if (is_one_of(word, {"entry", "enter", "entering", "entryaction"})) {
        return DescriptionHeading::Entry;
    }
    if (is_one_of(word, {"exit", "leaving", "exiting", "exitaction"})) {
        return DescriptionHeading::Exit;
    }
    const bool is_prose =
        is_one_of(word, {"do", "activity", "doactivity", "comment", "note", "description"});
    return is_prose ? DescriptionHeading::Prose : DescriptionHeading::None;
}

bool has_assignment(const Span& actions) {
    return std::ranges::any_of(pieces_of(actions, {";", ","}), is_uml_assignment);
}

class DescriptionReader {
public:
    explicit DescriptionReader(Warnings& warnings) : warnings_(warnings) {}

    UmlBehaviour read(const std::vector<Span>& descriptions) {
        for (const Span& description : descriptions) {
            if (!awaits_actions_) {
                continued_ = nullptr;
            }
            for (const Span& line : pieces_of(without_markup(description), {"\\n"})) {
                read_line(line);
            }
        }
        return std::move(behaviour_);
    }

private:
    void read_line(const Span& line) {
        const std::size_t mark = find_outside(line.text(), {"/", ":"});
        const DescriptionHeading heading =
            mark == not_found || line.text().substr(mark).starts_with(":=")
                ? DescriptionHeading::None
                : heading_of_description(line.text().substr(0, mark));
        if (heading != DescriptionHeading::None) {
            read_after(heading, bare_span(part_of_span(line, mark + 1)));
        } else if (const std::optional<Span> label = internal_transition_in(line)) {
            add_transition(line, *label);
        } else {
            add_actions(line);
        }
    }

    void read_after(DescriptionHeading heading, const Span& actions) {
        continued_ = heading == DescriptionHeading::Entry  ? &behaviour_.entry
                     : heading == DescriptionHeading::Exit ? &behaviour_.exit
                                                           : nullptr;
        awaits_actions_ = actions.text().empty();
        add_actions(actions);
    }

    void add_actions(const Span& text) {
        for (UmlAction& action : read_uml_actions(text)) {
            if (continued_ != nullptr) {
                continued_->push_back(std::move(action));
            } else if (const auto* assignment = std::get_if<UmlAssignment>(&action)) {
                behaviour_.stray_assignments.push_back(assignment->variable);
            }
        }
    }

    /// The label of "tick(n) [n > 0] / count++" or "on key up / stop()". "Waits for I/O" has none.
    std::optional<Span> internal_transition_in(const Span& line) {
        const std::string_view text = line.text();
        const std::size_t slash = find_outside(text, {"/"});
        if (slash == not_found || is_uml_assignment(line)) {
            return std::nullopt;
        }
        const Span actions = bare_span(part_of_span(line, slash + 1));
        const bool is_spaced =
            text.substr(0, slash).ends_with(' ') || text.substr(slash).starts_with("/ ");
        const bool is_code = has_assignment(actions) || actions.text().ends_with("()");
        if (!is_spaced && !is_code) {
            return std::nullopt;
        }
        const Span name = trimmed_span(part_of_span(line, 0, text.find_first_of("([/")));
        if (is_word(name.text()) || is_uml_timer(name)) {
            return line;
        }
        if (is_one_of(leading_keyword(text), {"on", "upon", "event"})) {
            return after_leading_word(line);
        }
        if (!is_code) {
            return std::nullopt;
        }
        warn(warnings_, line, "this description is read as an internal transition",
             {"to say so, begin it with 'on'"});
        return line;
    }

    void add_transition(const Span& line, const Span& text) {
        continued_ = nullptr;
        awaits_actions_ = false;
        if (is_one_of(leading_keyword(text.text()), {"entry", "exit"}) &&
            after_leading_word(text).text().starts_with('[')) {
            throw InputError(line, "a guard on an entry or exit action is not supported");
        }
        if (bare_span(part_of_span(text, text.text().rfind('/') + 1)).text() == "defer") {
            warn(warnings_, line, "a deferred event is not stored: its sender waits instead");
            return;
        }
        for (UmlLabel& label : read_uml_labels(text, warnings_)) {
            continued_ =
                &behaviour_.transitions.emplace_back(line, std::move(label)).second.actions;
        }
    }

    Warnings& warnings_;
    UmlBehaviour behaviour_;
    /// The actions that a further line adds to.
    std::vector<UmlAction>* continued_ = nullptr;
    /// After a line "entry /" with nothing more, the actions are in the next descriptions.
    bool awaits_actions_ = false;
};

} // namespace

UmlBehaviour read_uml_descriptions(const std::vector<Span>& descriptions, Warnings& warnings) {
    return DescriptionReader(warnings).read(descriptions);
}

} // namespace tinct
