#include "cpn/formats/agents/plantuml_labels.hpp"

#include "cpn/agents/chart.hpp"
#include "cpn/agents/fragment.hpp"
#include "cpn/formats/agents/plantuml_syntax.hpp"
#include "cpn/formats/names.hpp"

#include <algorithm>

namespace tinct {
namespace {

constexpr std::size_t absent = std::string_view::npos;

/// The first of the signs that stands outside brackets and quotes.
std::size_t find_outside(std::string_view text, std::initializer_list<std::string_view> signs) {
    int depth = 0;
    bool is_quoted = false;
    for (std::size_t index = 0; index < text.size(); ++index) {
        const auto stands_here = [&](std::string_view sign) {
            return text.substr(index).starts_with(sign);
        };
        if (depth == 0 && !is_quoted && std::ranges::any_of(signs, stands_here)) {
            return index;
        }
        is_quoted = is_quoted != (text[index] == '"');
        depth += !is_quoted && (text[index] == '(' || text[index] == '[') ? 1 : 0;
        depth -= !is_quoted && (text[index] == ')' || text[index] == ']') && depth > 0 ? 1 : 0;
    }
    return absent;
}

/// Without blanks and line breaks at its ends.
Span bare(Span span) {
    while (true) {
        span = trimmed_span(span);
        const std::string_view text = span.text();
        if (!text.starts_with("\\n") && !text.ends_with("\\n")) {
            return span;
        }
        span = text.starts_with("\\n") ? part_of_span(span, 2)
                                       : part_of_span(span, 0, text.size() - 2);
    }
}

std::vector<Span> pieces_of(Span span, std::initializer_list<std::string_view> separators) {
    std::vector<Span> pieces;
    while (!span.text().empty()) {
        const std::size_t end = std::min(find_outside(span.text(), separators), span.text().size());
        if (Span piece = bare(part_of_span(span, 0, end)); !piece.text().empty()) {
            pieces.push_back(std::move(piece));
        }
        const auto stands_there = [&](std::string_view sign) {
            return span.text().substr(end).starts_with(sign);
        };
        const auto* separator = std::ranges::find_if(separators, stands_there);
        span = part_of_span(span, separator == separators.end() ? end : end + separator->size());
    }
    return pieces;
}

bool is_word_character(char character) {
    const auto byte = static_cast<unsigned char>(character);
    return std::isalnum(byte) != 0 || byte == '_' || byte > 0x7F;
}

/// The first word or sign of the text, as CPN ML spells it, and its length in the text.
std::pair<std::string, std::size_t> first_lexeme(std::string_view text, bool follows_operand) {
    static const std::map<std::string_view, std::string> spellings{
        {"&&", "andalso"},  {"and", "andalso"}, {"AND", "andalso"}, {"||", "orelse"},
        {"or", "orelse"},   {"OR", "orelse"},   {"==", "="},        {"!=", "<>"},
        {"<>", "<>"},       {"<=", "<="},       {">=", ">="},       {"!", "not"},
        {"NOT", "not"},     {"%", "mod"},       {"/", "div"},       {"True", "true"},
        {"False", "false"}, {"\\n", " "}};
    std::size_t length = std::ranges::find_if_not(text, is_word_character) - text.begin();
    if (length == 0) {
        length = spellings.contains(text.substr(0, 2)) ? std::min<std::size_t>(2, text.size()) : 1;
    }
    const std::string_view lexeme = text.substr(0, length);
    if (lexeme == "-" && !follows_operand) {
        return {"~", length};
    }
    return {spellings.contains(lexeme) ? spellings.at(lexeme) : std::string(lexeme), length};
}

Fragment in_ml(const Span& span) {
    static const std::set<std::string> word_operators{"andalso", "orelse", "not", "mod", "div"};
    Fragment text = Fragment::anchor(span);
    bool follows_operand = false;
    for (std::size_t index = 0; index < span.text().size();) {
        const auto [lexeme, length] = first_lexeme(span.text().substr(index), follows_operand);
        const Span written = part_of_span(span, index, index + length);
        const bool is_changed = lexeme != written.text();
        text += Fragment(is_changed ? " " + lexeme + " " : lexeme, written);
        if (lexeme != " ") {
            follows_operand =
                (is_word_character(lexeme[0]) && !word_operators.contains(lexeme)) || lexeme == ")";
        }
        index += length;
    }
    return text;
}

std::optional<Expression> parsed_if_possible(const Fragment& text, const Span& span) {
    try {
        return parse_expression(text.to_source(span.source->file));
    } catch (const InputError&) {
        return std::nullopt;
    }
}

UmlEvent event_in(const Span& span) {
    const std::size_t bracket = span.text().find('(');
    Span name = bare(part_of_span(span, 0, bracket));
    for (const std::string_view prefix : {"send ", "raise ", "^"}) {
        name = name.text().starts_with(prefix) ? bare(part_of_span(name, prefix.size())) : name;
    }
    if (name.text().find_first_of("<>=!?+&*") != absent || name.text().ends_with('-')) {
        throw InputError(name, "this is not the name of an event",
                         {"a label reads: trigger [guard] / action"});
    }
    const std::size_t dot = name.text().rfind('.');
    const bool has_object = dot != absent && dot > 0 && dot + 1 < name.text().size();
    UmlEvent event{{plain_name(name.text().substr(has_object ? dot + 1 : 0)), name}};
    event.object = has_object ? plain_name(name.text().substr(0, dot)) : "";
    if (bracket != absent) {
        for (const Span& argument : pieces_of(
                 part_of_span(span, bracket + 1, std::max(bracket + 1, span.text().rfind(')'))),
                 {","})) {
            event.arguments.push_back(parsed_if_possible(in_ml(argument), argument));
        }
    }
    return event;
}

// x = e, x := e, x += e, x -= e, x *= e, x++ or x--. Anything else is an event.
UmlAction action_in(const Span& span) {
    const std::string_view text = span.text();
    const bool is_prefixed = text.starts_with("++") || text.starts_with("--");
    const std::size_t sign = find_outside(text, {":=", "+=", "-=", "*=", "++", "--", "="});
    if (sign == absent) {
        return event_in(span);
    }
    const Span target = bare(is_prefixed ? part_of_span(span, 2) : part_of_span(span, 0, sign));
    if (!std::ranges::all_of(target.text(), is_word_character) || target.text().empty()) {
        throw InputError(span, "only a plain variable can be assigned");
    }
    const Span rest = bare(part_of_span(span, sign + (text[sign] == '=' ? 1 : 2)));
    Fragment value = in_ml(rest);
    if (text[sign] != '=' && text[sign] != ':') {
        const Fragment amount = text[sign + 1] == '=' ? "(" + value + ")" : "1";
        value = Fragment::copy_of(target) + std::string{' ', text[sign], ' '} + amount;
    }
    std::optional<Expression> parsed = parsed_if_possible(value, span);
    return UmlAssignment{{std::string(target.text()), target}, std::move(parsed)};
}

bool begins_with_word(std::string_view text, std::string_view word) {
    return text.starts_with(word) && text.size() > word.size() &&
           !is_word_character(text[word.size()]);
}

bool is_timer(const Span& trigger) {
    return begins_with_word(trigger.text(), "after") || trigger.text().starts_with("at(");
}

/// "entry" or "exit", however it is spelt. Empty for any other text.
std::string moment_in(const Span& head) {
    std::string word = in_lower_case(identifier_from(head.text()));
    std::erase(word, '_');
    word.erase(0, word.starts_with("on") ? 2 : 0);
    return word == "entry" || word == "exit" || word == "do" ? word : "";
}

/// As in "tick(n) [n > 0] / count++", and unlike "waits for I/O".
bool is_internal_transition(const Span& line) {
    const std::string_view text = line.text();
    const std::size_t slash = find_outside(text, {"/"});
    if (slash == absent ||
        (!text.substr(0, slash).ends_with(' ') && !text.substr(slash).starts_with("/ "))) {
        return false;
    }
    const Span name = trimmed_span(part_of_span(line, 0, text.find_first_of("([/")));
    return !name.text().empty() && std::ranges::all_of(name.text(), is_word_character);
}

void add_actions(const Span& span, std::vector<UmlAction>& actions) {
    std::ranges::transform(pieces_of(span, {";", ",", "\\n"}), std::back_inserter(actions),
                           action_in);
}

} // namespace

UmlLabel read_uml_label(const Span& span) {
    UmlLabel label;
    label.text = span.text();
    for (std::size_t at = label.text.find("\\n"); at != absent; at = label.text.find("\\n", at)) {
        label.text.replace(at, 2, " ");
    }
    const std::size_t slash = find_outside(span.text(), {"/"});
    const Span condition = bare(part_of_span(span, 0, slash));
    const std::size_t bracket = find_outside(condition.text(), {"["});
    const Span trigger = bare(part_of_span(condition, 0, bracket));
    if (bracket != absent) {
        if (!condition.text().ends_with(']')) {
            throw InputError(condition, "expected a label such as: trigger [guard] / action");
        }
        label.guard_text = bare(part_of_span(condition, bracket + 1, condition.text().size() - 1));
    }
    const std::vector<Span> triggers = pieces_of(trigger, {",", "|", " or "});
    if (begins_with_word(trigger.text(), "when") && bracket == absent) {
        label.guard_text = bare(part_of_span(trigger, std::string_view("when").size()));
    } else if (std::ranges::any_of(triggers, is_timer)) {
        if (triggers.size() > 1) {
            throw InputError(trigger, "a timer needs a transition of its own");
        }
        label.has_timer = true;
    } else if (trigger.text() == "else") {
        label.guard_text = trigger;
    } else {
        std::ranges::transform(triggers, std::back_inserter(label.triggers), event_in);
    }
    label.is_else = label.guard_text.text() == "else";
    if (label.is_else) {
        label.guard_text = {};
    } else if (!label.guard_text.text().empty()) {
        label.guard = parsed_if_possible(in_ml(label.guard_text), span);
    }
    add_actions(part_of_span(span, slash == absent ? absent : slash + 1), label.actions);
    return label;
}

UmlBehaviour read_uml_descriptions(const std::vector<Span>& descriptions) {
    UmlBehaviour behaviour;
    for (const Span& description : descriptions) {
        std::vector<UmlAction>* continued = nullptr;
        for (const Span& line : pieces_of(description, {"\\n"})) {
            const std::size_t mark = line.text().find_first_of("/:");
            const std::string moment = mark == absent ? "" : moment_in(part_of_span(line, 0, mark));
            if (moment == "do") {
                continued = nullptr;
            } else if (!moment.empty()) {
                continued = moment == "entry" ? &behaviour.entry : &behaviour.exit;
                add_actions(part_of_span(line, mark + 1), *continued);
            } else if (is_internal_transition(line)) {
                continued =
                    &behaviour.transitions.emplace_back(line, read_uml_label(line)).second.actions;
            } else if (continued != nullptr) {
                add_actions(line, *continued);
            }
        }
    }
    return behaviour;
}

} // namespace tinct
