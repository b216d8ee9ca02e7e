// Tells inferred types in terms of colour sets, which outlive the type checker.

#include "cpn/ml/environment.hpp"
#include "cpn/ml/runtime/record_shape.hpp"

#include <algorithm>

namespace tinct {

void Environment::note_colours(const DeclaredColourSet& declared) {
    const Type* type = resolve(declared.type);
    if (declared.values->kind == ColourSet::Kind::Union) {
        colours_of_types_.emplace(type->name, declared.values);
    } else if (declared.values->kind == ColourSet::Kind::Product) {
        colours_of_types_.emplace(type, declared.values);
    }
}

const ColourSet* Environment::colours_of(Type* type) {
    type = resolve(type);
    const bool is_plain_name = type->kind == Type::Kind::Named && type->arguments.empty();
    const void* key = is_plain_name ? static_cast<const void*>(type->name) : type;
    if (!colours_of_types_.contains(key)) {
        const ColourSet* built = build_colours(type);
        colours_of_types_.emplace(key, built);
    }
    return colours_of_types_.at(key);
}

const ColourSet* Environment::build_colours(Type* type) {
    using SetKind = ColourSet::Kind;
    const std::map<const std::string*, SetKind> named_kinds{{types_.boolean->name, SetKind::Bool},
                                                            {types_.integer->name, SetKind::Int},
                                                            {types_.real->name, SetKind::Real},
                                                            {types_.string->name, SetKind::String},
                                                            {types_.list_name, SetKind::List}};
    SetKind kind = SetKind::Product;
    if (type->kind == types_.unit->kind && type->name == types_.unit->name &&
        type->arguments.empty()) {
        kind = SetKind::Unit;
    } else if (type->kind == Type::Kind::Named && named_kinds.contains(type->name)) {
        kind = named_kinds.at(type->name);
    } else if (type->kind != Type::Kind::Record) {
        return nullptr;
    }
    std::vector<ColourSet::Part> parts;
    for (Type* argument : type->arguments) {
        parts.push_back({{}, colours_of(argument)});
        if (parts.back().colour_set == nullptr) {
            return nullptr;
        }
    }
    ColourSet& colours = program_->colour_sets.emplace_back();
    colours.kind = kind;
    colours.parts = std::move(parts);
    if (kind == SetKind::Product) {
        colours.shape = record_shape(type->labels);
    }
    return &colours;
}

} // namespace tinct
