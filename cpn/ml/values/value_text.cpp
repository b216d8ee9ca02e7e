// Prints values as CPN ML. Suites identify tokens by this text, so it is a stored format.

#include "cpn/ml/values/value.hpp"
#include "cpn/source/encoding.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

void append_value(std::string& text, Value value, unsigned depth);

void append_number(std::string& text, std::string digits) {
    std::replace(digits.begin(), digits.end(), '-', '~');
    std::erase(digits, '+');
    text += digits;
}

void append_real(std::string& text, double number) {
    std::string digits = fmt::format("{}", number);
    if (digits.find_first_of(".en") == std::string::npos) {
        digits += ".0";
    }
    append_number(text, digits);
}

void append_quoted(std::string& text, std::string_view bytes) {
    text += '"';
    while (!bytes.empty()) {
        const auto byte = static_cast<unsigned char>(bytes[0]);
        const std::size_t length = utf8_length(bytes);
        if (byte == '"' || byte == '\\') {
            text += {'\\', bytes[0]};
        } else if (byte == '\n') {
            text += "\\n";
        } else if (byte == '\t') {
            text += "\\t";
        } else if (byte < ' ' || byte == 0x7F || length == 0) {
            text += fmt::format("\\{:03}", byte);
        } else {
            text += bytes.substr(0, length);
        }
        bytes.remove_prefix(std::max<std::size_t>(length, 1));
    }
    text += '"';
}

void append_sequence(std::string& text, std::span<const Value> values, std::string_view brackets,
                     unsigned depth) {
    text += brackets[0];
    for (std::size_t index = 0; index < values.size(); ++index) {
        text += index > 0 ? "," : "";
        append_value(text, values[index], depth + 1);
    }
    text += brackets[1];
}

void append_record(std::string& text, Value record, unsigned depth) {
    const std::span<const Value> labels = record[0].items();
    for (std::size_t index = 0; index < labels.size(); ++index) {
        text += index > 0 ? ',' : '{';
        text += labels[index].is_int() ? std::to_string(labels[index].as_int())
                                       : std::string(labels[index].as_string());
        const std::size_t equals_sign = text.size();
        text += '=';
        append_value(text, record[index + 1], depth + 1);
        // Standard ML would read "=~" and "=#" as one symbol.
        if (text[equals_sign + 1] == '~' || text[equals_sign + 1] == '#') {
            text.insert(equals_sign + 1, " ");
        }
    }
    text += '}';
}

void append_constructed(std::string& text, Value value, unsigned depth) {
    text += value[0][1].as_string();
    if (value.items().size() > 1) {
        const bool is_tuple = value[1].kind() == ValueKind::Tuple;
        append_sequence(text, is_tuple ? value[1].items() : value.items().subspan(1), "()", depth);
    }
}

void append_value(std::string& text, Value value, unsigned depth) {
    check_value_depth(depth);
    switch (value.kind()) {
    case ValueKind::Undefined:
        text += "?";
        break;
    case ValueKind::Unit:
        text += "()";
        break;
    case ValueKind::Bool:
        text += value.as_bool() ? "true" : "false";
        break;
    case ValueKind::Char:
        text += '#';
        append_quoted(text, std::string(1, static_cast<char>(value.as_char())));
        break;
    case ValueKind::Int:
        append_number(text, std::to_string(value.as_int()));
        break;
    case ValueKind::Real:
        append_real(text, value.as_real());
        break;
    case ValueKind::String:
        append_quoted(text, value.as_string());
        break;
    case ValueKind::Tuple:
        append_sequence(text, value.items(), "()", depth);
        break;
    case ValueKind::Record:
        append_record(text, value, depth);
        break;
    case ValueKind::Nil:
    case ValueKind::Cons:
        append_sequence(text, list_to_vector(value), "[]", depth);
        break;
    case ValueKind::Constructed:
        append_constructed(text, value, depth);
        break;
    case ValueKind::Closure:
        text += "fn";
        break;
    case ValueKind::Reference:
        text += "ref ...";
        break;
    case ValueKind::Timed:
        append_value(text, value[0], depth + 1);
        text += '@';
        append_value(text, value[1], depth + 1);
        break;
    }
}

} // namespace

std::string to_string(Value value) {
    check_value_size(value);
    std::string text;
    append_value(text, value, 0);
    return text;
}

} // namespace tinct
