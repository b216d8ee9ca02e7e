#include "cpn/agents/vocabulary.hpp"

#include "cpn/ml/colour_set_builder.hpp"
#include "cpn/ml/values/heap.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {

std::set<std::string> constants_of(const Net& net) {
    std::set<std::string> constants{"true", "false", "nil"};
    for (const NetDeclaration& entry : net.declarations) {
        std::vector<std::string> names;
        if (const auto* declaration = std::get_if<Declaration>(&entry.content)) {
            names = declared_names(*declaration);
        } else if (const auto* parameter = std::get_if<Parameter>(&entry.content)) {
            names = declared_names(parameter->declaration);
        } else if (const auto* colour_set = std::get_if<ColourSetDeclaration>(&entry.content)) {
            names = declared_names(*colour_set);
        }
        constants.insert(names.begin(), names.end());
    }
    return constants;
}

std::string quoted_name(const std::string& text) {
    Heap heap;
    return to_string(heap.string(text));
}

Vocabulary::Vocabulary(const Net& net) : constants_(constants_of(net)), taken_(constants_) {
    for (const NetDeclaration& entry : net.declarations) {
        if (const auto* colour_set = std::get_if<ColourSetDeclaration>(&entry.content)) {
            taken_.insert(colour_set->name.text);
        } else if (const auto* variables = std::get_if<VariableDeclaration>(&entry.content)) {
            for (const Name& name : variables->names) {
                taken_.insert(name.text);
            }
        }
    }
}

Name Vocabulary::product_of(const std::vector<Name>& parts) {
    if (parts.size() < 2) {
        return parts.empty() ? Name{"unit", {}} : parts[0];
    }
    std::vector<Fragment> names;
    for (const Name& part : parts) {
        names.push_back(Fragment::copy_of(part));
    }
    const Fragment product = "product " + joined_by(" * ", names);
    const auto declare = [&](const std::string& name) {
        return "colset " + name + " = " + product;
    };
    const Span& origin = parts.back().span;
    return {once(product.text(), joined_by("_", names).text(), origin, declare), origin};
}

Name Vocabulary::list_of(const Name& element) {
    const auto declare = [&](const std::string& name) {
        return "colset " + name + " = list " + Fragment::copy_of(element);
    };
    return {once("list " + element.text, element.text + "_list", element.span, declare),
            element.span};
}

std::string Vocabulary::variable(const std::string& owner, const std::string& name,
                                 const Name& colour_set) {
    const auto declare = [&](const std::string& chosen) {
        return "var " + chosen + " : " + Fragment::copy_of(colour_set);
    };
    return once(fmt::format("var {} {} {}", owner, name, colour_set.text), owner + "_" + name,
                colour_set.span, declare);
}

Fragment Vocabulary::checked(const Fragment& value, const Name& colour_set,
                             const Channel& channel) {
    static const std::set<std::string> unbounded{"unit", "bool", "int", "real", "string"};
    if (unbounded.contains(colour_set.text)) {
        return value;
    }
    const std::string complaint =
        fmt::format("a value for {} is outside colour set {}", channel.name.text, colour_set.text);
    const auto declare = [&](const std::string& name) {
        return fmt::format("fun {} value =\n  if {}.legal value then value else raise Fail {}",
                           name, colour_set.text, quoted_name(complaint));
    };
    return once(complaint, channel.name.text + "_" + colour_set.text, colour_set.span, declare) +
           " " + value;
}

std::string Vocabulary::once(const std::string& key, const std::string& stem, const Span& origin,
                             const std::function<Fragment(const std::string&)>& declare) {
    const auto [entry, is_new] = by_key_.try_emplace(key, stem);
    if (is_new) {
        std::string& name = entry->second;
        std::ranges::replace(name, '.', '_');
        while (!taken_.insert(name).second) {
            name += "'";
        }
        declarations_ += Fragment::anchor(origin) + declare(name) + ";\n";
    }
    return entry->second;
}

} // namespace tinct
