// Strings are sequences of bytes, as in Standard ML.

#include "cpn/ml/library/number_text.hpp"
#include "cpn/ml/runtime/machine.hpp"
#include "cpn/ml/runtime/primitive.hpp"
#include "cpn/ml/syntax/escapes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <clocale>
#include <cstdlib>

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

Value escape(Machine& machine, Arguments text) {
    return machine.heap().string(with_escapes(text[0].as_string()));
}

/// Reads up to the first character that could not stand in a string, but for a bare quote.
Value unescape(Machine& machine, Arguments escaped) {
    const std::string_view text = escaped[0].as_string();
    std::string content;
    std::size_t offset = 0;
    while (offset < text.size() && text[offset] >= ' ' && text[offset] <= '~') {
        if (text[offset] != '\\') {
            content += text[offset++];
        } else if (const std::size_t length = read_escape(text.substr(offset + 1), content)) {
            offset += length + 1;
        } else {
            break;
        }
    }
    return machine.option(offset > 0 || text.empty() ? machine.heap().string(content) : Value());
}

Value int_from_string(Machine& machine, Arguments text) {
    const std::string digits = leading_integer(text[0].as_string());
    if (digits.empty()) {
        return machine.option({});
    }
    std::int64_t number = 0;
    const auto result = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (result.ec != std::errc() || number < Value::min_int || number > Value::max_int) {
        machine.raise("Overflow", "integer overflow: this number does not fit in 63 bits");
    }
    return machine.option(Value::integer(number));
}

Value real_from_string(Machine& machine, Arguments text) {
    const std::string digits = leading_real(text[0].as_string());
    if (digits.empty()) {
        return machine.option({});
    }
    // Unlike from_chars, this rounds to zero or to infinity. No program's locale may change it.
    static const locale_t plain = newlocale(LC_NUMERIC_MASK, "C", nullptr);
    return machine.option(machine.heap().real(strtod_l(digits.c_str(), nullptr, plain)));
}

Value int_in_base(Machine& machine, Arguments base_and_number) {
    const std::int64_t number = base_and_number[1].as_int();
    const auto base =
        static_cast<int>(std::clamp<std::int64_t>(base_and_number[0].as_int(), 2, 16));
    std::array<char, 64> digits{};
    char* end = std::to_chars(digits.begin(), digits.end(), std::abs(number), base).ptr;
    std::transform(digits.begin(), end, digits.begin(),
                   [](char digit) { return std::toupper(digit); });
    return machine.heap().string((number < 0 ? "~" : "") + std::string(digits.begin(), end));
}

template <std::string (*Format)(double, int), int LeastDigits>
Value real_text(Machine& machine, Arguments digits_and_number) {
    constexpr int most_digits = 200;
    const std::int64_t digits = digits_and_number[0].as_int();
    if (digits < LeastDigits || digits > most_digits) {
        machine.raise("Size", fmt::format("a real cannot be written with {} digits", digits));
    }
    return machine.heap().string(Format(digits_and_number[1].as_real(), static_cast<int>(digits)));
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
        {"Int.fromString", "string -> int option", 1, int_from_string},
        {"Real.fromString", "string -> real option", 1, real_from_string},
        {"String.toString", "string -> string", 1, escape},
        {"String.fromString", "string -> string option", 1, unescape},
        {"Digits.inBase", "int * int -> string", 2, int_in_base},
        {"Digits.fixed", "int * real -> string", 2, real_text<fixed_text, 0>},
        {"Digits.scientific", "int * real -> string", 2, real_text<scientific_text, 0>},
        {"Digits.general", "int * real -> string", 2, real_text<general_text, 1>},
    };
}

} // namespace tinct
