#include "testgen/export/itf_values.hpp"

#include "cpn/source/encoding.hpp"
#include "testgen/suite/json_text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

using Kind = ColourSet::Kind;

bool is_enumeration(const ColourSet& colour_set) {
    return std::ranges::all_of(
        colour_set.parts, [](const ColourSet::Part& part) { return part.colour_set == nullptr; });
}

std::string field_name(const ColourSet& record, std::size_t index) {
    const Value label = record.shape[index];
    return label.is_int() ? fmt::format("_{}", label.as_int())
                          : itf_field(std::string(label.as_string()));
}

std::string plain_value(Value value) {
    switch (value.kind()) {
    case ValueKind::Bool:
        return to_string(value);
    case ValueKind::Int:
        return fmt::format(R"({{"#bigint":"{}"}})", value.as_int());
    case ValueKind::Real:
        return fmt::format(R"("{}")", value.as_real());
    case ValueKind::String:
        // JSON can hold no other bytes, and replacing them would make different tokens equal.
        return json_string(is_utf8(value.as_string()) ? std::string(value.as_string())
                                                      : to_string(value));
    default:
        return json_string(to_string(value));
    }
}

std::string product_value(Value value, const ColourSet& colour_set) {
    const bool is_record = colour_set.shape.is_defined();
    std::vector<std::string> parts;
    for (std::size_t index = 0; index < colour_set.parts.size(); ++index) {
        parts.push_back(
            (is_record ? json_string(field_name(colour_set, index)) + ":" : "") +
            itf_value(value[index + (is_record ? 1 : 0)], *colour_set.parts[index].colour_set));
    }
    return is_record ? fmt::format("{{{}}}", fmt::join(parts, ","))
                     : fmt::format(R"({{"#tup":[{}]}})", fmt::join(parts, ","));
}

std::string union_value(Value value, const ColourSet& colour_set) {
    if (is_enumeration(colour_set)) {
        return plain_value(value);
    }
    const ColourSet* argument =
        std::ranges::find(colour_set.parts, value[0], &ColourSet::Part::tag)->colour_set;
    return fmt::format(R"({{"tag":{},"value":{}}})", json_string(value[0][1].as_string()),
                       argument != nullptr ? itf_value(value[1], *argument)
                                           : plain_value(Value::unit()));
}

std::string list_value(Value value, const ColourSet& element_set) {
    std::vector<std::string> elements;
    for (const Value element : ListElements(value)) {
        elements.push_back(itf_value(element, element_set));
    }
    return fmt::format("[{}]", fmt::join(elements, ","));
}

std::string product_type(const ColourSet& colour_set) {
    const bool is_record = colour_set.shape.is_defined();
    std::vector<std::string> parts;
    for (std::size_t index = 0; index < colour_set.parts.size(); ++index) {
        parts.push_back((is_record ? field_name(colour_set, index) + ": " : "") +
                        itf_type(*colour_set.parts[index].colour_set));
    }
    return is_record ? fmt::format("{{ {} }}", fmt::join(parts, ", "))
                     : fmt::format("<<{}>>", fmt::join(parts, ", "));
}

std::string union_type(const ColourSet& colour_set) {
    std::vector<std::string> alternatives;
    for (const auto& [tag, argument] : colour_set.parts) {
        alternatives.push_back(fmt::format("{}({})", tag[1].as_string(),
                                           argument != nullptr ? itf_type(*argument) : "Str"));
    }
    return fmt::format("({})", fmt::join(alternatives, " | "));
}

} // namespace

std::string itf_name(std::string_view name) {
    const bool is_reserved = name.starts_with('#') || name.starts_with("mbt::") || name == "tag";
    return json_string((is_reserved ? "_" : "") + std::string(name));
}

std::string itf_field(const std::string& name) {
    const bool is_tag = name.substr(0, name.find_last_not_of('_') + 1) == "tag";
    return is_tag ? name + "_" : name;
}

std::string itf_value(Value value, const ColourSet& colour_set) {
    if (value.kind() == ValueKind::Timed) {
        return fmt::format(R"({{"#tup":[{},{}]}})", itf_value(value[0], colour_set),
                           plain_value(value[1]));
    }
    switch (colour_set.kind) {
    case Kind::Product:
        return product_value(value, colour_set);
    case Kind::Union:
        return union_value(value, colour_set);
    case Kind::List:
        return list_value(value, *colour_set.parts[0].colour_set);
    case Kind::Subset:
        return itf_value(value, *colour_set.parts[0].colour_set);
    default:
        return plain_value(value);
    }
}

std::string itf_type(const ColourSet& colour_set) {
    switch (colour_set.kind) {
    case Kind::Bool:
        return "Bool";
    case Kind::Int:
        return "Int";
    case Kind::Product:
        return product_type(colour_set);
    case Kind::Union:
        return is_enumeration(colour_set) ? "Str" : union_type(colour_set);
    case Kind::List:
        return fmt::format("Seq({})", itf_type(*colour_set.parts[0].colour_set));
    case Kind::Subset:
        return itf_type(*colour_set.parts[0].colour_set);
    default:
        return "Str";
    }
}

} // namespace tinct
