// Strings are sequences of bytes, as in Standard ML.

#include "cpn/ml/library/primitive.hpp"
#include "cpn/ml/runtime/machine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace tinct {
namespace {

using Arguments = PrimitiveArguments;

Value join(Machine& machine, Arguments pair) {
    return machine.heap().string(std::string(pair[0].as_string()).append(pair[1].as_string()));
}

Value size(Machine& /*machine*/, Arguments text) {
    return size_value(text[0].as_string().size());
}

Value substring(Machine& machine, Arguments text_start_length) {
    const std::string_view text = text_start_length[0].as_string();
    const std::int64_t start = text_start_length[1].as_int();
    const std::int64_t length = text_start_length[2].as_int();
    if (start < 0 || length < 0 || start + length > std::ssize(text)) {
        machine.raise("Subscript",
                      fmt::format("{} characters from position {} are outside a string of size {}",
                                  length, start, text.size()));
    }
    return machine.heap().string(
        text.substr(static_cast<std::size_t>(start), static_cast<std::size_t>(length)));
}

Value explode(Machine& machine, Arguments text) {
    std::vector<Value> characters;
    for (const char byte : text[0].as_string()) {
        characters.push_back(Value::character(static_cast<unsigned char>(byte)));
    }
    return machine.heap().list(characters);
}

Value implode(Machine& machine, Arguments characters) {
    std::string text;
    for (const Value character : ListElements(characters[0])) {
        text += static_cast<char>(character.as_char());
    }
    return machine.heap().string(text);
}

Value code_of(Machine& /*machine*/, Arguments character) {
    return Value::integer(character[0].as_char());
}

Value character_of(Machine& machine, Arguments code) {
    if (code[0].as_int() < 0 || code[0].as_int() > 255) {
        machine.raise("Chr", fmt::format("no character has the code {}", to_string(code[0])));
    }
    return Value::character(static_cast<unsigned char>(code[0].as_int()));
}

/// Reads the number that starts the text, after blanks, as Standard ML's `fromString` does.
template <typename Number>
std::optional<Number> leading_number(std::string_view text) {
    std::string digits(text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size())));
    std::replace(digits.begin(), digits.end(), '~', '-');
    const char* start = digits.data() + (digits.starts_with('+') ? 1 : 0);
    Number number{};
    const auto result = std::from_chars(start, digits.data() + digits.size(), number);
    return result.ec == std::errc() ? std::optional(number) : std::nullopt;
}

Value int_from_string(Machine& machine, Arguments text) {
    const auto number = leading_number<std::int64_t>(text[0].as_string());
    const bool fits = number && *number >= Value::min_int && *number <= Value::max_int;
    return machine.option(fits ? Value::integer(*number) : Value());
}

Value real_from_string(Machine& machine, Arguments text) {
    const auto number = leading_number<double>(text[0].as_string());
    return machine.option(number ? machine.heap().real(*number) : Value());
}

Value real_to_string(Machine& machine, Arguments number) {
    // Standard ML shows twelve significant digits.
    const std::string rounded = fmt::format("{:.12g}", number[0].as_real());
    const Value shown = machine.heap().real(leading_number<double>(rounded).value_or(0));
    return machine.heap().string(to_string(shown));
}

} // namespace

std::vector<Primitive> text_primitives() {
    return {
        {"^ String.^", "string * string -> string", 2, join},
        {"String.size", "string -> int", 1, size},
        {"substring String.substring", "string * int * int -> string", 3, substring},
        {"explode String.explode", "string -> char list", 1, explode},
        {"implode String.implode", "char list -> string", 1, implode},
        {"ord Char.ord", "char -> int", 1, code_of},
        {"chr Char.chr", "int -> char", 1, character_of},
        {"Int.fromString IntInf.fromString", "string -> int option", 1, int_from_string},
        {"Real.fromString", "string -> real option", 1, real_from_string},
        {"Real.toString", "real -> string", 1, real_to_string},
    };
}

} // namespace tinct
