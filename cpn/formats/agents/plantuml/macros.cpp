#include "cpn/formats/agents/plantuml/macros.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

/// The brackets at the position with what is between them. Empty if there are none.
Span argument_list_at(const Span& span, std::size_t position) {
    const bool opens = span.text().substr(position).starts_with('(');
    const std::size_t closing = opens ? closing_of(span.text(), position) : not_found;
    return part_of_span(span, position, closing == not_found ? position : closing + 1);
}

Span within_brackets(const Span& list) {
    return trimmed_span(part_of_span(list, 1, list.text().size() - 1));
}

bool may_begin_name(std::string_view line, std::size_t index) {
    const std::string_view before = line.substr(0, index);
    return index == 0 || line[index] == '$' || line[index] == '%' || before.ends_with("\\n") ||
           !is_name_character(before.back());
}

} // namespace

void refuse_in_preprocessor(const Span& span, std::string_view what) {
    throw InputError(span, fmt::format("{} is not supported in the preprocessor", what),
                     {"'plantuml -preproc' writes the diagram without it"});
}

std::string_view leading_macro_name(std::string_view text) {
    const std::size_t sign = text.starts_with('$') || text.starts_with('%') ? 1 : 0;
    return text.substr(0, sign + leading_word(text.substr(sign)).size());
}

void UmlMacros::define(const Span& heading, UmlMacro macro) {
    const std::string name(leading_macro_name(heading.text()));
    if (name.empty()) {
        throw InputError(heading, "expected the name of a macro");
    }
    const Span list = argument_list_at(heading, name.size());
    for (const Span& parameter : pieces_of(within_brackets(list), {","})) {
        macro.parameters.emplace_back(leading_macro_name(parameter.text()));
    }
    if (macro.kind == UmlMacro::Kind::Text) {
        macro.body = {trimmed_span(part_of_span(heading, name.size() + list.text().size()))};
    }
    macros_.insert_or_assign(name, std::move(macro));
}

void UmlMacros::assign(const Span& assignment) {
    const std::string name(leading_macro_name(assignment.text()));
    const std::size_t sign = assignment.text().find('=');
    if (sign == not_found) {
        throw InputError(assignment, "expected '=' and a value");
    }
    const bool is_default = assignment.text().substr(0, sign).ends_with('?');
    if (!is_default || !variables_.contains(name)) {
        variables_[name] = value_of(trimmed_span(part_of_span(assignment, sign + 1)));
    }
}

void UmlMacros::undefine(const std::string& name) {
    macros_.erase(name);
    variables_.erase(name);
}

bool UmlMacros::is_defined(const std::string& name) const {
    return macros_.contains(name) || variables_.contains(name);
}

std::optional<std::string> UmlMacros::value_of(const Span& operand) {
    const std::string_view text = operand.text();
    if (const auto variable = variables_.find(text); variable != variables_.end()) {
        return variable->second;
    }
    if (text == "%true()" || text == "%false()") {
        return text == "%true()" ? "1" : "0";
    }
    const bool is_quoted = (text.starts_with('"') || text.starts_with('\'')) &&
                           text.find(text[0], 1) == text.size() - 1;
    if (is_quoted) {
        return std::string(text.substr(1, text.size() - 2));
    }
    if (!text.empty() && leading_macro_name(text) == text) {
        return std::string(expanded(operand).text());
    }
    return std::nullopt;
}

bool UmlMacros::holds(const Span& condition) {
    const std::string_view text = condition.text();
    const auto holds_within = [&](const Span& part) {
        bool result = false;
        nested(part, {}, [&] { result = holds(part); });
        return result;
    };
    if (find_outside(text, {"||"}) != not_found) {
        return std::ranges::any_of(pieces_of(condition, {"||"}), holds_within);
    }
    if (find_outside(text, {"&&"}) != not_found) {
        return std::ranges::all_of(pieces_of(condition, {"&&"}), holds_within);
    }
    const auto value = [&](const Span& operand) {
        const std::optional<std::string> found = value_of(trimmed_span(operand));
        if (!found) {
            refuse_in_preprocessor(operand, "this expression");
        }
        return *found;
    };
    if (const std::size_t sign = find_outside(text, {"==", "!="}); sign != not_found) {
        const bool are_equal =
            value(part_of_span(condition, 0, sign)) == value(part_of_span(condition, sign + 2));
        return are_equal == (text[sign] == '=');
    }
    const std::string_view function = leading_macro_name(text);
    const Span list = argument_list_at(condition, function.size());
    if (!list.text().empty() && list.end == condition.end) {
        if (function.empty() || function == "%not") {
            return holds_within(within_brackets(list)) == function.empty();
        }
        if (function == "%variable_exists") {
            return variables_.contains(value(within_brackets(list)));
        }
    }
    return !is_one_of(value(condition), {"", "0"});
}

Span UmlMacros::expanded(const Span& line) {
    return rewritten(line, [&](std::size_t index) { return replacement_at(line, index); });
}

std::optional<Replacement> UmlMacros::replacement_at(const Span& line, std::size_t index) {
    if (!may_begin_name(line.text(), index)) {
        return std::nullopt;
    }
    const Span rest = part_of_span(line, index);
    static const Spellings line_breaks{{"%newline()", "\\n"}, {"%n()", "\\n"}};
    if (std::optional<Replacement> line_break = respelling_of(rest.text(), line_breaks)) {
        return line_break;
    }
    const std::string_view name = leading_macro_name(rest.text());
    const auto variable = variables_.find(name);
    if (variable == variables_.end()) {
        return expansion_of(rest, name.size());
    }
    if (!variable->second) {
        refuse_in_preprocessor(part_of_span(rest, 0, name.size()),
                               "the expression that gives this variable its value");
    }
    count_text(rest, variable->second->size());
    return Replacement{name.size(), *variable->second};
}

std::optional<Replacement> UmlMacros::expansion_of(const Span& use, std::size_t name_length) {
    const auto found = macros_.find(use.text().substr(0, name_length));
    if (found == macros_.end()) {
        return std::nullopt;
    }
    const UmlMacro& macro = found->second;
    Span list = argument_list_at(use, name_length);
    if (list.text().empty() && (macro.kind != UmlMacro::Kind::Text || !macro.parameters.empty())) {
        return std::nullopt;
    }
    if (macro.kind != UmlMacro::Kind::Text) {
        refuse_in_preprocessor(part_of_span(use, 0, name_length),
                               "a call of a function, or of a procedure within a line,");
    }
    if (macro.parameters.empty() && list.text() != "()") {
        list = {};
    }
    std::string text;
    with_arguments(macro, use, list, [&] { text = expanded(macro.body[0]).text(); });
    // Between the parameters of a macro, "##" joins two words.
    while (!macro.parameters.empty() && text.find("##") != not_found) {
        text.erase(text.find("##"), 2);
    }
    return Replacement{name_length + list.text().size(), std::move(text)};
}

bool UmlMacros::call(const Span& line, const std::function<void(const std::vector<Span>&)>& read) {
    const std::string_view name = leading_macro_name(line.text());
    const auto found = macros_.find(name);
    const Span list = argument_list_at(line, name.size());
    if (found == macros_.end() || found->second.kind != UmlMacro::Kind::Lines ||
        list.end != line.end) {
        return false;
    }
    const UmlMacro macro = found->second; // Its body may define it anew.
    with_arguments(macro, line, list, [&] { read(macro.body); });
    return true;
}

void UmlMacros::with_arguments(const UmlMacro& macro, const Span& use, const Span& arguments,
                               const std::function<void()>& step) {
    const std::vector<Span> given = pieces_of(within_brackets(arguments), {","});
    if (given.size() != macro.parameters.size()) {
        refuse_in_preprocessor(use, "a call without one argument for each parameter");
    }
    nested(use, macro.body, [&] {
        Variables parameters;
        for (std::size_t position = 0; position < given.size(); ++position) {
            const Span argument = expanded(unquoted_span(given[position]));
            parameters[macro.parameters[position]] = argument.text();
        }
        Variables hidden;
        for (auto& [name, value] : parameters) {
            hidden.insert(variables_.extract(name));
            variables_[name] = std::move(value);
        }
        step();
        for (const std::string& name : macro.parameters) {
            variables_.erase(name);
        }
        variables_.merge(hidden);
    });
}

void UmlMacros::nested(const Span& place, const std::vector<Span>& lines,
                       const std::function<void()>& step) {
    constexpr std::size_t deepest = 50;
    if (++depth_ > deepest) {
        throw InputError(place, "macros and included files are nested more than 50 deep here");
    }
    for (const Span& line : lines) {
        count_text(place, line.text().size() + 1);
    }
    step();
    --depth_;
}

void UmlMacros::count_text(const Span& place, std::size_t bytes) {
    constexpr std::size_t most_bytes = 4'000'000;
    expanded_bytes_ += bytes;
    if (expanded_bytes_ > most_bytes) {
        throw InputError(place, "macros and included files add more than 4,000,000 characters");
    }
}

} // namespace tinct
