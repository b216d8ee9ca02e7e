#include "testgen/conformance/value_json.hpp"

#include "cpn/text/json_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace tinct {
namespace {

void append_json(std::string& text, Value value, unsigned depth);

void append_array(std::string& text, std::span<const Value> elements, unsigned depth) {
    text += '[';
    for (const Value& element : elements) {
        text += &element == elements.data() ? "" : ",";
        append_json(text, element, depth + 1);
    }
    text += ']';
}

void append_object(std::string& text, Value record, unsigned depth) {
    const std::span<const Value> labels = record[0].items();
    for (std::size_t index = 0; index < labels.size(); ++index) {
        text += index == 0 ? "{\"" : ",\"";
        text += labels[index].is_int() ? to_string(labels[index]) : labels[index].as_string();
        text += "\":";
        append_json(text, record[index + 1], depth + 1);
    }
    text += '}';
}

void append_alternative(std::string& text, Value value, unsigned depth) {
    const std::string tag = json_string(value[0][1].as_string());
    if (value.items().size() == 1) {
        text += tag;
        return;
    }
    text += R"({"tag":)" + tag + R"(,"value":)";
    append_json(text, value[1], depth + 1);
    text += '}';
}

std::string real_json(double number) {
    const std::string digits = fmt::to_string(number);
    if (!std::isfinite(number)) {
        return '"' + digits + '"';
    }
    return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

void append_json(std::string& text, Value value, unsigned depth) {
    check_value_depth(depth);
    switch (value.kind()) {
    case ValueKind::Unit:
        text += "null";
        break;
    case ValueKind::Bool:
        text += to_string(value);
        break;
    case ValueKind::Int:
        text += std::to_string(value.as_int());
        break;
    case ValueKind::Real:
        text += real_json(value.as_real());
        break;
    case ValueKind::Char:
        text += json_string(std::string(1, static_cast<char>(value.as_char())));
        break;
    case ValueKind::String:
        text += json_string(value.as_string());
        break;
    case ValueKind::Tuple:
        return append_array(text, value.items(), depth);
    case ValueKind::Nil:
    case ValueKind::Cons:
        return append_array(text, list_to_vector(value), depth);
    case ValueKind::Record:
        return append_object(text, value, depth);
    case ValueKind::Constructed:
        return append_alternative(text, value, depth);
    default:
        text += json_string(to_string(value));
    }
}

} // namespace

std::string json_of(Value value) {
    std::string text;
    append_json(text, value, 0);
    return text;
}

std::string parameters_json(const PreparedNet& net) {
    std::vector<std::string> members;
    for (const PreparedParameter& parameter : net.parameters) {
        members.push_back(json_string(parameter.name) + ":" + json_of(parameter.value));
    }
    return fmt::format("{{{}}}", fmt::join(members, ","));
}

std::string binding_json(const PreparedNet& net, const Event& event) {
    const std::vector<std::string>& variables = net.transitions[event.transition].variables;
    std::vector<std::string> members;
    for (std::size_t index = 0; index < variables.size(); ++index) {
        members.push_back(json_string(variables[index]) + ":" + json_of(event.values()[index]));
    }
    return members.empty() ? "null" : fmt::format("{{{}}}", fmt::join(members, ","));
}

std::string unordered_json(std::vector<std::string> elements) {
    std::ranges::sort(elements);
    return fmt::format("[{}]", fmt::join(elements, ","));
}

} // namespace tinct
