#include "cpn/prepare/configuration.hpp"

#include "cpn/net/language/requirement_reader.hpp"
#include "cpn/net/language/words.hpp"
#include "cpn/source/encoding.hpp"
#include "cpn/source/suggestion.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

bool has(const std::vector<std::string>& names, const std::string& name) {
    return std::ranges::find(names, name) != names.end();
}

std::vector<std::string> settable_values(const Net& net) {
    std::vector<std::string> names;
    for (const NetDeclaration& entry : net.declarations) {
        const auto* variables = std::get_if<VariableDeclaration>(&entry.content);
        if (variables != nullptr && variables->is_sampled) {
            std::ranges::transform(variables->names, std::back_inserter(names), &Name::text);
        }
        const auto* parameter = std::get_if<Parameter>(&entry.content);
        const Declaration* declaration = parameter != nullptr
                                             ? &parameter->declaration
                                             : std::get_if<Declaration>(&entry.content);
        if (declaration == nullptr) {
            continue;
        }
        for (const Clause& binding : declaration->bindings) {
            if (const std::string* name = settable_name(binding)) {
                names.push_back(*name);
            }
        }
    }
    return names;
}

std::string trimmed(const std::string& text) {
    const std::size_t first = std::min(text.find_first_not_of(" \t"), text.size());
    return text.substr(first, text.find_last_not_of(" \t") + 1 - first);
}

class Configurer {
public:
    Configurer(const Net& net, const FlatNet& flat) : net_(net), flat_(flat) {
        result.goals = net.goals;
    }

    void apply_variant(const Name& name) {
        // A base must come first in the file, so the chain of bases ends.
        std::vector<const Variant*> chain{&find_variant(name, net_.variants)};
        while (const auto& base = chain.back()->base) {
            chain.push_back(&find_variant(*base, {net_.variants.data(), chain.back()}));
        }
        std::for_each(chain.rbegin(), chain.rend(), [&](const Variant* link) { apply(*link); });
    }

    void apply_option(const std::string& option) {
        const std::size_t equals = option.find('=');
        const Span span = whole("--set " + option);
        if (equals == std::string::npos) {
            throw InputError(span, "expected NAME=VALUE");
        }
        const std::string name = trimmed(option.substr(0, equals));
        if (name == clock_setting) {
            return set_clock_mode(trimmed(option.substr(equals + 1)), span);
        }
        const auto value = make_source("--set " + name, to_utf8(option.substr(equals + 1)));
        apply({{name, span}, parse_expression(value, net_.fixities)});
    }

    void add_goal(const std::string& text) {
        Goal goal = read_goal(make_source("--goal", to_utf8(text)), net_.fixities);
        std::erase_if(result.goals,
                      [&](const Goal& other) { return other.name.text == goal.name.text; });
        result.goals.push_back(std::move(goal));
    }

    Configuration result;

private:
    void set_clock_mode(const std::string& name, const Span& span) {
        static const std::map<std::string, ClockMode> modes{{"absolute", ClockMode::Absolute},
                                                            {"relative", ClockMode::Relative},
                                                            {"ignored", ClockMode::Ignored}};
        if (!modes.contains(name)) {
            throw InputError(span, "the clock is absolute, relative or ignored");
        }
        result.clock_mode = modes.at(name);
    }

    const Variant& find_variant(const Name& name, std::span<const Variant> among) const {
        const auto found = std::ranges::find_if(
            among, [&](const Variant& variant) { return variant.name.text == name.text; });
        if (found != among.end()) {
            return *found;
        }
        const std::vector<std::string> names = names_of(net_.variants);
        if (has(names, name.text)) {
            throw InputError(name.span,
                             fmt::format("the base '{}' must be declared first", name.text));
        }
        throw InputError(
            name.span,
            fmt::format("unknown variant '{}'{}", name.text, suggestion(name.text, names)),
            {names.empty() ? "the net declares no variants"
                           : fmt::format("the variants are {}", fmt::join(names, ", "))});
    }

    void apply(const Variant& variant) {
        for (const Setting& setting : variant.settings) {
            apply(setting);
        }
        for (const Name& name : variant.without) {
            set_removed(name, true);
        }
        for (const Name& name : variant.including) {
            set_removed(name, false);
        }
        if (variant.added_goal && !has(names_of(net_.goals), variant.added_goal->text)) {
            throw unknown_name("goal", *variant.added_goal, names_of(net_.goals));
        }
    }

    void apply(const Setting& setting) {
        const bool only_place = setting.name.text.starts_with(place_prefix);
        const std::string name = setting.name.text.substr(only_place ? place_prefix.size() : 0);
        std::vector<std::string> known = settable_values(net_);
        const std::vector<std::string> places = flat_.place_names.names();
        if (!only_place && has(known, name)) {
            result.values.insert_or_assign(name, setting.value);
        } else if (has(places, name)) {
            const std::uint32_t place = flat_.place_names.the_one({name, setting.name.span});
            result.initial_markings.insert_or_assign(place, setting.value);
        } else {
            known.insert(known.end(), places.begin(), places.end());
            throw unknown_name("parameter, value or place", {name, setting.name.span}, known);
        }
    }

    void set_removed(const Name& name, bool removed) {
        if (name.text == "final") {
            result.removes_final = removed;
            return;
        }
        for (const std::uint32_t transition : flat_.transition_names.all(name)) {
            if (removed) {
                result.removed_transitions.insert(transition);
            } else {
                result.removed_transitions.erase(transition);
            }
        }
    }

    const Net& net_;
    const FlatNet& flat_;
};

} // namespace

Configuration configure(const Net& net, const FlatNet& flat, const Selection& selection) {
    Configurer configurer(net, flat);
    if (!selection.variant.empty()) {
        configurer.apply_variant({selection.variant, whole(net.file)});
    }
    for (const std::string& option : selection.settings) {
        configurer.apply_option(option);
    }
    for (const std::string& goal : selection.goals) {
        configurer.add_goal(goal);
    }
    configurer.result.draws = selection.draws;
    return std::move(configurer.result);
}

std::vector<const Variant*> levels_of(const Net& net) {
    std::vector<const Variant*> levels;
    for (const Variant& variant : net.variants) {
        if (variant.is_level) {
            levels.push_back(&variant);
        }
    }
    return levels;
}

} // namespace tinct
