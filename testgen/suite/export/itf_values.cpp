#include "testgen/suite/export/itf_values.hpp"

#include "cpn/source/encoding.hpp"
#include "cpn/text/json_text.hpp"
#include "testgen/suite/export/itf_names.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

using Kind = ColourSet::Kind;

bool is_enumeration(const ColourSet& colour_set) {
    return std::ranges::all_of(
        colour_set.parts, [](const ColourSet::Part& part) { return part.colour_set == nullptr; });
}

std::string name_of_part(const ColourSet& colour_set, std::size_t index) {
    if (colour_set.kind == Kind::Union) {
        return std::string(colour_set.parts[index].tag[1].as_string());
    }
    const Value label = colour_set.shape[index];
    return label.is_int() ? std::to_string(label.as_int()) : std::string(label.as_string());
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
        return itf_string(is_utf8(value.as_string()) ? std::string(value.as_string())
                                                     : to_string(value));
    default:
        return itf_string(to_string(value));
    }
}

} // namespace

const std::vector<std::string>& ItfValues::names_of_parts(const ColourSet& colour_set) {
    std::vector<std::string>& names = names_[&colour_set];
    if (names.empty()) {
        for (std::size_t index = 0; index < colour_set.parts.size(); ++index) {
            names.push_back(name_of_part(colour_set, index));
        }
        names = itf_names(names, colour_set.kind == Kind::Union ? ItfName::Tag : ItfName::Field);
    }
    return names;
}

std::string ItfValues::product_value(Value product, const ColourSet& colour_set) {
    const bool is_record = colour_set.shape.is_defined();
    std::vector<std::string> parts;
    for (std::size_t index = 0; index < colour_set.parts.size(); ++index) {
        parts.push_back(
            (is_record ? json_string(names_of_parts(colour_set)[index]) + ":" : "") +
            value(product[index + (is_record ? 1 : 0)], *colour_set.parts[index].colour_set));
    }
    return is_record ? fmt::format("{{{}}}", fmt::join(parts, ","))
                     : fmt::format(R"({{"#tup":[{}]}})", fmt::join(parts, ","));
}

std::string ItfValues::union_value(Value alternative, const ColourSet& colour_set) {
    if (is_enumeration(colour_set)) {
        return plain_value(alternative);
    }
    const auto part = std::ranges::find(colour_set.parts, alternative[0], &ColourSet::Part::tag);
    const auto index = static_cast<std::size_t>(part - colour_set.parts.begin());
    return fmt::format(R"({{"tag":{},"value":{}}})", json_string(names_of_parts(colour_set)[index]),
                       part->colour_set != nullptr ? value(alternative[1], *part->colour_set)
                                                   : plain_value(Value::unit()));
}

std::string ItfValues::list_value(Value list, const ColourSet& element_set) {
    std::vector<std::string> elements;
    for (const Value element : ListElements(list)) {
        elements.push_back(value(element, element_set));
    }
    return fmt::format("[{}]", fmt::join(elements, ","));
}

std::string ItfValues::product_type(const ColourSet& colour_set) {
    const bool is_record = colour_set.shape.is_defined();
    std::vector<std::string> parts;
    for (std::size_t index = 0; index < colour_set.parts.size(); ++index) {
        parts.push_back((is_record ? names_of_parts(colour_set)[index] + ": " : "") +
                        type(*colour_set.parts[index].colour_set));
    }
    return is_record ? fmt::format("{{ {} }}", fmt::join(parts, ", "))
                     : fmt::format("<<{}>>", fmt::join(parts, ", "));
}

std::string ItfValues::union_type(const ColourSet& colour_set) {
    std::vector<std::string> alternatives;
    for (std::size_t index = 0; index < colour_set.parts.size(); ++index) {
        const ColourSet* argument = colour_set.parts[index].colour_set;
        alternatives.push_back(fmt::format("{}({})", names_of_parts(colour_set)[index],
                                           argument != nullptr ? type(*argument) : "Str"));
    }
    return fmt::format("({})", fmt::join(alternatives, " | "));
}

std::string ItfValues::value(Value token, const ColourSet& colour_set) {
    if (token.kind() == ValueKind::Timed) {
        return fmt::format(R"({{"#tup":[{},{}]}})", value(token[0], colour_set),
                           plain_value(token[1]));
    }
    switch (colour_set.kind) {
    case Kind::Product:
        return product_value(token, colour_set);
    case Kind::Union:
        return union_value(token, colour_set);
    case Kind::List:
        return list_value(token, *colour_set.parts[0].colour_set);
    case Kind::Subset:
        return value(token, *colour_set.parts[0].colour_set);
    default:
        return plain_value(token);
    }
}

std::string ItfValues::type(const ColourSet& colour_set) {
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
        return fmt::format("Seq({})", type(*colour_set.parts[0].colour_set));
    case Kind::Subset:
        return type(*colour_set.parts[0].colour_set);
    default:
        return "Str";
    }
}

} // namespace tinct
