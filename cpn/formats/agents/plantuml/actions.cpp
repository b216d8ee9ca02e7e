#include "cpn/formats/agents/plantuml/actions.hpp"

#include "cpn/formats/agents/plantuml/expressions.hpp"
#include "cpn/formats/common/names.hpp"

#include <algorithm>

namespace tinct {
namespace {

/// Signs are spelt out, so that "Volume+" and "Volume-" remain two events.
std::string event_name_from(const Span& span) {
    static const Spellings spellings{{"\\n", " "},      {"->", " to "}, {"+", " plus "},
                                     {"*", " star "},   {"&", " and "}, {"<", " less "},
                                     {">", " greater "}};
    const std::string_view text = span.text();
    const Span spelt = rewritten(span, [&](std::size_t index) {
        return text.substr(index) == "-" ? Replacement{1, " minus"}
                                         : respelling_of(text.substr(index), spellings);
    });
    return plain_name(spelt.text());
}

/// The dot of "Server.ping", but not that of "1.5 s" or "Done. Next".
std::size_t dot_after_object(std::string_view name) {
    const std::size_t dot = name.rfind('.');
    if (dot == not_found || dot == 0) {
        return not_found;
    }
    const std::string_view event = leading_word(name.substr(dot + 1));
    const bool is_qualified = !event.empty() && name.substr(0, dot).find(' ') == not_found &&
                              std::isdigit(static_cast<unsigned char>(event[0])) == 0;
    return is_qualified ? dot : not_found;
}

/// An action cut at its first sign of assignment.
struct AssignmentParts {
    Span target;
    std::string_view sign;
    Span value;
};

std::optional<AssignmentParts> assignment_in(const Span& span) {
    const std::string_view text = span.text();
    const std::size_t at =
        find_outside(text, {"==", "!=", "<=", ">=", "=>", ":=", "+=", "-=", "*=", "/=", "%=", "|=",
                            "&=", "^=", "<<=", ">>=", "++", "--", "="});
    if (at == not_found || is_one_of(text.substr(at, 2), {"==", "!=", "<=", ">=", "=>"})) {
        return std::nullopt;
    }
    const bool is_step = is_one_of(text.substr(at, 2), {"++", "--"});
    const std::size_t end = is_step ? at + 2 : text.find('=', at) + 1;
    AssignmentParts parts{bare_span(part_of_span(span, 0, at)), text.substr(at, end - at),
                          bare_span(part_of_span(span, end))};
    if (is_step && at == 0) {
        std::swap(parts.target, parts.value);
    }
    return parts.target.text().empty() ? std::nullopt : std::optional(parts);
}

std::optional<Expression> assigned_value(const AssignmentParts& parts) {
    if (parts.sign == "=" || parts.sign == ":=") {
        return read_uml_expression(parts.value);
    }
    const bool is_step = !parts.sign.ends_with('=');
    if (is_step && !parts.value.text().empty()) {
        return std::nullopt;
    }
    const Fragment amount = is_step ? "1" : "(" + Fragment::copy_of(parts.value) + ")";
    const std::string symbol(parts.sign.substr(0, parts.sign.size() - 1));
    return read_uml_expression(
        span_of(Fragment::copy_of(parts.target) + " " + symbol + " " + amount, parts.target));
}

void add_assignment(AssignmentParts parts, std::vector<UmlAction>& actions) {
    if (is_one_of(leading_keyword(parts.target.text()), {"set", "let", "var", "int", "bool"}) &&
        is_word(after_leading_word(parts.target).text())) {
        parts.target = after_leading_word(parts.target);
    }
    const Name variable{std::string(parts.target.text()), parts.target};
    if (is_word(variable.text)) {
        actions.emplace_back(UmlAssignment{variable, assigned_value(parts)});
        return;
    }
    // After "this.n = 0" or "if (full) n = 0", the value of n is no longer known.
    const std::vector<Span> words = words_of(parts.target);
    if (!words.empty()) {
        const Span& word = variable.text.ends_with(']') ? words.front() : words.back();
        actions.emplace_back(UmlAssignment{{std::string(word.text()), word}, std::nullopt});
    }
}

void add_action(const Span& text, std::vector<UmlAction>& actions) {
    std::vector<AssignmentParts> chain;
    for (auto parts = assignment_in(text); parts; parts = assignment_in(parts->value)) {
        // "a = b = 0" assigns both, whereas CPN ML's "a := b = 0" compares.
        if (!chain.empty() && chain.back().sign == ":=" && parts->sign == "=") {
            break;
        }
        chain.push_back(*parts);
    }
    if (chain.empty()) {
        actions.emplace_back(read_uml_event(text));
    }
    for (std::size_t link = chain.size(); link-- > 0;) {
        const bool is_chained = link + 1 < chain.size() && chain[link + 1].sign == "=" &&
                                is_word(chain[link + 1].target.text());
        if (is_chained) {
            chain[link].value = chain[link + 1].target;
        }
        add_assignment(chain[link], actions);
    }
}

} // namespace

UmlEvent read_uml_event(const Span& text) {
    const std::size_t bracket = text.text().find('(', 1);
    Span name = bare_span(part_of_span(text, 0, bracket));
    for (const std::string_view prefix : {"send ", "raise ", "^"}) {
        if (name.text().starts_with(prefix)) {
            name = bare_span(part_of_span(name, prefix.size()));
        }
    }
    const std::size_t dot = dot_after_object(name.text());
    UmlEvent event{{event_name_from(part_of_span(name, dot == not_found ? 0 : dot + 1)), name}};
    event.object = dot == not_found ? "" : plain_name(name.text().substr(0, dot));
    if (bracket != not_found) {
        const Span arguments = part_of_span(text, bracket + 1, closing_of(text.text(), bracket));
        for (const Span& argument : pieces_of(arguments, {","})) {
            event.arguments.push_back(read_uml_expression(argument));
        }
    }
    return event;
}

bool is_uml_assignment(const Span& text) {
    const std::optional<AssignmentParts> parts = assignment_in(text);
    return parts && is_word(parts->target.text());
}

std::vector<UmlAction> read_uml_actions(const Span& text) {
    std::vector<UmlAction> actions;
    for (const Span& piece : pieces_of(text, {";", ",", "\\n"})) {
        add_action(piece, actions);
    }
    return actions;
}

} // namespace tinct
