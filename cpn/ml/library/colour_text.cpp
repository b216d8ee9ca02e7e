#include "cpn/ml/library/colour_text.hpp"

#include "cpn/ml/library/number_text.hpp"

#include <fmt/format.h>

namespace tinct {
namespace {

std::string product_text(const ColourSet& set, Value product) {
    const std::span<const Value> components = product.items().last(set.parts.size());
    const bool is_record = set.shape.is_defined();
    std::vector<std::string> texts;
    for (std::size_t position = 0; position < set.parts.size(); ++position) {
        const std::size_t part = set.declared_part(position);
        const std::string label = is_record ? std::string(set.shape[part].as_string()) + "=" : "";
        texts.push_back(label + colour_text(*set.parts[part].colour_set, components[part]));
    }
    const std::string inside = fmt::to_string(fmt::join(texts, ","));
    return is_record ? "{" + inside + "}" : "(" + inside + ")";
}

std::string list_text(const ColourSet& set, Value list) {
    std::vector<std::string> texts;
    for (const Value element : ListElements(list)) {
        texts.push_back(colour_text(*set.parts[0].colour_set, element));
    }
    return fmt::format("[{}]", fmt::join(texts, ","));
}

std::string union_text(const ColourSet& set, Value colour) {
    const std::string name(colour[0][1].as_string());
    const ColourSet* argument = set.alternative_of(colour).colour_set;
    return argument == nullptr ? name : name + "(" + colour_text(*argument, colour[1]) + ")";
}

} // namespace

std::string colour_text(const ColourSet& set, Value colour) {
    if (!set.synonyms.empty()) {
        return set.synonyms[colour.as_bool() ? 1 : 0];
    }
    switch (set.kind) {
    case ColourSet::Kind::Int:
        return set.brackets_negatives && colour.as_int() < 0 ? "(" + to_string(colour) + ")"
                                                             : to_string(colour);
    case ColourSet::Kind::Real: // Or model time, which may be an integer.
        return colour.is_int() ? to_string(colour)
                               : general_text(colour.as_real(), usual_real_digits);
    case ColourSet::Kind::String:
        return fmt::format("\"{}\"", colour.as_string());
    case ColourSet::Kind::Product:
        return product_text(set, colour);
    case ColourSet::Kind::List:
        return list_text(set, colour);
    case ColourSet::Kind::Union:
        return union_text(set, colour);
    case ColourSet::Kind::Subset:
        return colour_text(*set.parts[0].colour_set, colour);
    default:
        return to_string(colour);
    }
}

} // namespace tinct
