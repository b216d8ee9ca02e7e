#include "cpn/formats/agents/plantuml/labels.hpp"

#include "cpn/formats/agents/plantuml/expressions.hpp"
#include "cpn/formats/agents/plantuml/markup.hpp"
#include "cpn/formats/common/names.hpp"
#include "cpn/source/letter_case.hpp"

#include <algorithm>
#include <utility>

namespace tinct {
namespace {

const std::string label_form = "a label reads: trigger [guard] / action";

bool begins_with_digit(std::string_view text) {
    return !text.empty() && std::isdigit(static_cast<unsigned char>(text[0])) != 0;
}

/// Textbooks draw a rule between the trigger and the action, and in PlantUML it is a line "--".
Span with_slash_for_rule(const Span& label) {
    if (find_outside(label.text(), {"/"}) < label.text().find("\\n")) {
        return label;
    }
    for (const Span& line : pieces_of(label, {"\\n"})) {
        const std::string_view text = line.text();
        if (text.size() > 1 && is_one_of(text.substr(0, 1), {"-", "=", "_"}) &&
            text.find_first_not_of(text[0]) == not_found) {
            return span_of(Fragment::copy_of(part_of_span(label, 0, line.begin - label.begin)) +
                               Fragment("/", line) +
                               Fragment::copy_of(part_of_span(label, line.end - label.begin)),
                           label);
        }
    }
    return label;
}

/// As in "level >= 3", "!done" or "(a) && (b)", and unlike "set(n > 3)" or "red -> green".
bool looks_like_condition(Span span) {
    while (span.text().starts_with('(') && closing_of(span.text(), 0) == span.text().size() - 1) {
        span = bare_span(part_of_span(span, 1, span.text().size() - 1));
    }
    const std::vector<Span> pieces = pieces_of(span, {"->", "=>"});
    return std::ranges::any_of(pieces, [](const Span& piece) {
        return piece.text().starts_with('!') ||
               find_outside(piece.text(), {"<", ">", "=", "&&", " !"}) != not_found;
    });
}

/// The first square bracket that is no index, as that of "queue[0] > 3" is.
std::size_t start_of_guard(std::string_view text) {
    for (std::size_t from = 0; from < text.size();) {
        const std::size_t found = find_outside(text.substr(from), {"["});
        if (found == not_found) {
            break;
        }
        const std::size_t opening = from + found;
        const std::size_t closing = closing_of(text, opening);
        const std::size_t next =
            closing == not_found ? not_found : text.find_first_not_of(' ', closing + 1);
        if (opening == 0 || next == not_found || !is_name_character(text[opening - 1]) ||
            text.find_first_of("<>=!.+-", next) != next) {
            return opening;
        }
        from = next;
    }
    return not_found;
}

std::string with_blanks_for_breaks(const Span& span) {
    const auto blank_at = [&](std::size_t index) {
        return respelling_of(span.text().substr(index), {{"\\n", " "}});
    };
    return std::string(rewritten(span, blank_at).text());
}

Span without_separator(const Span& text) {
    if (leading_keyword(text.text()) == "or") {
        return bare_span(after_leading_word(text));
    }
    return bare_span(part_of_span(text, text.text().find_first_not_of(",|")));
}

/// What follows the first guard of "a [x], b [y]" or "a [x] or b".
bool is_alternative(const Span& after_guard) {
    const std::string_view text = after_guard.text();
    return without_separator(after_guard).text() != text ||
           (start_of_guard(text) != not_found && !is_uml_assignment(after_guard));
}

/// One arrow of a Mealy machine may stand for several, as in "0/a, 1/b".
std::vector<Span> transitions_listed_in(const Span& label) {
    const auto is_transition = [](const Span& piece) {
        return pieces_of(piece, {"/"}).size() == 2 &&
               !is_uml_assignment(pieces_of(piece, {"/"})[0]);
    };
    for (const std::vector<Span>& pieces :
         {pieces_of(label, {"\\n"}), pieces_of(label, {"\\n", ",", ";"})}) {
        if (pieces.size() > 1 && std::ranges::all_of(pieces, is_transition)) {
            return pieces;
        }
    }
    return {label};
}

class LabelReader {
public:
    LabelReader(Warnings& warnings, bool is_initial)
        : warnings_(warnings), is_initial_(is_initial) {}

    /// Reads the first transition of the text, and leaves the text of the others in it.
    UmlLabel read_first(Span& text) {
        const Span span = std::exchange(text, {});
        label_.text = with_blanks_for_breaks(span);
        const std::size_t slash = slash_before_actions(span.text());
        const Span head = bare_span(part_of_span(span, 0, slash));
        const std::size_t bracket = start_of_guard(head.text());
        const Span before_guard = bare_span(part_of_span(head, 0, bracket));
        read_trigger_lines(before_guard);
        const Span after_guard = read_guards(part_of_span(head, bracket));
        if (is_alternative(after_guard)) {
            text = without_separator(part_of_span(span, after_guard.begin - span.begin));
            warn(warnings_, text, "this is read as a transition of its own", {label_form});
        } else if (!after_guard.text().empty()) {
            read_text_after_guard(after_guard, before_guard.text().empty());
        }
        add_actions(part_of_span(span, slash == not_found ? not_found : slash + 1));
        return std::move(label_);
    }

private:
    /// That of "n /= 2" is none.
    static std::size_t slash_before_actions(std::string_view text) {
        const std::size_t slash = find_outside(text, {"/"});
        return slash != not_found && text.substr(slash).starts_with("/=") ? not_found : slash;
    }

    void add_actions(const Span& text) {
        std::ranges::move(read_uml_actions(text), std::back_inserter(label_.actions));
    }

    /// `symbol` joins it to the guard so far.
    void add_guard(const Span& text, const std::string& symbol = "&&") {
        if (text.text().empty()) {
            return;
        }
        const Span& so_far = label_.guard_text;
        label_.guard_text = so_far.text().empty()
                                ? text
                                : span_of("(" + Fragment::copy_of(so_far) + ") " + symbol + " (" +
                                              Fragment::copy_of(text) + ")",
                                          text);
        label_.guard = read_uml_expression(label_.guard_text);
    }

    /// Reads "[a]", "[a] [b]" or "[a] or [b]", and returns what follows.
    Span read_guards(Span rest) {
        std::string symbol = "&&";
        while (!rest.text().empty()) {
            const std::size_t closing = closing_of(rest.text(), 0);
            if (closing == not_found) {
                throw InputError(rest, "this '[' is never closed", {label_form});
            }
            read_guard(bare_span(part_of_span(rest, 1, closing)), symbol);
            rest = bare_span(part_of_span(rest, closing + 1));
            const std::size_t next = rest.text().find('[');
            const std::string between =
                in_lower_case(std::string(bare_span(part_of_span(rest, 0, next)).text()));
            const bool is_or = is_one_of(between, {"or", "||", "|"});
            if (next == not_found || !(is_or || is_one_of(between, {"", ",", "and", "&&", "&"}))) {
                break;
            }
            symbol = is_or ? "||" : "&&";
            rest = part_of_span(rest, next);
        }
        return rest;
    }

    void read_guard(const Span& text, const std::string& symbol) {
        if (is_one_of(in_lower_case(std::string(text.text())), {"else", "otherwise"})) {
            label_.is_else = true;
        } else {
            add_guard(text, symbol);
        }
    }

    void read_text_after_guard(const Span& text, bool lacks_trigger) {
        if (text.text().starts_with("&&") || leading_keyword(text.text()) == "and") {
            add_guard(bare_span(part_of_span(text, text.text().starts_with('&') ? 2 : 3)));
        } else if (lacks_trigger && !is_uml_assignment(text)) {
            warn(warnings_, text, "this follows the guard, but is read as the trigger",
                 {label_form});
            read_trigger_lines(text);
        } else {
            read_as_action(text);
        }
    }

    void read_as_action(const Span& text) {
        warn(warnings_, text, "this follows no '/', but is read as an action", {label_form});
        add_actions(text);
    }

    /// Lines of plain words are the trigger. A condition or assignments may follow them.
    void read_trigger_lines(const Span& text) {
        const std::string keyword = leading_keyword(text.text());
        const Span rest = bare_span(after_leading_word(text));
        const bool is_condition = rest.text().starts_with('(') || looks_like_condition(rest);
        if (!rest.text().empty() && (leading_word(text.text()) == "when" ||
                                     (is_one_of(keyword, {"when", "if"}) && is_condition))) {
            label_.is_change_event = true;
            return add_guard(rest);
        }
        for (const Span& line : pieces_of(text, {"\\n"})) {
            if (!is_uml_timer(line) && (is_uml_assignment(line) || looks_like_condition(line))) {
                const std::size_t start = continues_condition(line) ? 0 : line.begin - text.begin;
                read_triggers(bare_span(part_of_span(text, 0, start)));
                return read_bare_expression(part_of_span(text, start));
            }
        }
        read_triggers(text);
    }

    static bool continues_condition(const Span& line) {
        return line.text().find_first_of("&|<>=") == 0 ||
               is_one_of(leading_keyword(line.text()), {"and", "or"});
    }

    void read_triggers(const Span& text) {
        if (in_lower_case(std::string(text.text())) == "else") {
            label_.is_else = true;
            return;
        }
        for (const Span& trigger :
             pieces_of(text, {",", "|", " or ", " OR ", "\\nor ", " or\\n", "\\nor\\n"})) {
            const bool is_fraction = label_.has_timer && begins_with_digit(trigger.text()) &&
                                     trigger.source->text[trigger.begin - 1] == ',';
            if (is_uml_timer(trigger) || is_fraction) {
                read_timer(trigger);
                continue;
            }
            if (trigger.text().ends_with('!')) {
                warn(warnings_, trigger, "this is read as a trigger, and sends nothing",
                     {"an event is sent by an action, as in: / request"});
            }
            label_.triggers.push_back(read_uml_event(trigger));
        }
    }

    void read_timer(const Span& text) {
        label_.has_timer = true;
        const std::vector<Span> parts = pieces_of(text, {"&&", " and "});
        for (std::size_t position = 1; position < parts.size(); ++position) {
            add_guard(parts[position]);
        }
    }

    void read_bare_expression(const Span& text) {
        const bool is_joined =
            find_outside(text.text(), {"&&", "||", " and ", " or "}) != not_found;
        if (!is_uml_assignment(text) || is_joined) {
            warn(warnings_, text, "this is no event, so it is read as a guard", {label_form});
            label_.is_change_event = true;
            return add_guard(text);
        }
        if (is_initial_ || !may_be_comparison(text)) {
            return read_as_action(text);
        }
        // Either reading could hide behaviour, so nothing is concluded from this variable.
        warn(warnings_, text,
             "this may be a guard or an assignment, so the variable's value is taken as unknown",
             {"write [x == 1] for a guard, and / x = 1 for an assignment"});
        label_.is_change_event = true;
        for (const UmlAction& action : read_uml_actions(text)) {
            if (const auto* assignment = std::get_if<UmlAssignment>(&action)) {
                label_.actions.emplace_back(UmlAssignment{assignment->variable, std::nullopt});
            }
        }
    }

    /// "mode = 1" may be one, but not "n = n + 1" or "n += 1".
    static bool may_be_comparison(const Span& assignment) {
        const Span rest = after_leading_word(assignment);
        const auto is_the_variable = [&](const Span& word) {
            return word.text() == leading_word(assignment.text());
        };
        return rest.text().starts_with('=') &&
               std::ranges::none_of(words_of(rest), is_the_variable);
    }

    Warnings& warnings_;
    bool is_initial_;
    UmlLabel label_;
};

} // namespace

std::vector<UmlLabel> read_uml_labels(const Span& text, Warnings& warnings, bool is_initial) {
    const std::vector<Span> listed =
        transitions_listed_in(with_slash_for_rule(without_markup(text)));
    if (listed.size() > 1) {
        warn(warnings, listed[1], "this is read as a transition of its own", {label_form});
    }
    std::vector<UmlLabel> labels;
    for (Span rest : listed) {
        do {
            labels.push_back(LabelReader(warnings, is_initial).read_first(rest));
        } while (!rest.text().empty());
    }
    return labels;
}

bool is_uml_timer(const Span& trigger) {
    const Span rest = after_leading_word(trigger);
    const bool has_duration = rest.text().starts_with('(') || begins_with_digit(rest.text());
    return (leading_word(trigger.text()) == "after" && !rest.text().empty()) ||
           (leading_keyword(trigger.text()) == "after" && has_duration) ||
           trigger.text().starts_with("at(");
}

} // namespace tinct
