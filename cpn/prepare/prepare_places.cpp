#include "cpn/firing/evaluator.hpp"
#include "cpn/prepare/preparation.hpp"

#include <fmt/core.h>

namespace tinct {
namespace {

const Expression* initial_marking_of(const Place& place, const Configuration& configuration) {
    const auto setting = configuration.initial_markings.find(place.name.text);
    if (setting != configuration.initial_markings.end()) {
        return &setting->second;
    }
    return place.initial_marking ? &*place.initial_marking : nullptr;
}

Multiset evaluate_marking(const Expression& inscription, PlaceId place, Preparation& preparation) {
    const std::string title = "the initial marking of " + preparation.net.places[place].name.text;
    Environment& environment = preparation.environment;
    const InscriptionCompiler compiler(environment, {});
    std::vector<Tokens> tokens;
    for (const Summand& summand :
         check_multiset(inscription, preparation.place_colours[place], title, environment)) {
        for (const auto& [input, mention] : inputs_of(summand.value)) {
            throw InputError(mention->span,
                             fmt::format("{} cannot use the variable '{}'", title, mention->name));
        }
        const Term term = compiler.compile(summand, place, title);
        Evaluator(preparation.result).produce(term, {}, tokens);
    }
    std::vector<Multiset::Entry> entries;
    entries.reserve(tokens.size());
    for (const Tokens& some : tokens) {
        entries.push_back({some.colour, some.count});
    }
    try {
        return Multiset(std::move(entries));
    } catch (const LimitExceeded& limit) {
        throw InputError(inscription.span, limit.what());
    }
}

DeclaredColourSet colour_set_of(const Place& place, Preparation& preparation) {
    try {
        return preparation.environment.colour_set(place.colour_set);
    } catch (const InputError& error) {
        preparation.diagnostics.add(error);
        return {nullptr, nullptr, std::make_shared<InputError>(error)};
    }
}

} // namespace

void prepare_places(Preparation& preparation) {
    PreparedNet& result = preparation.result;
    for (const Place& place : preparation.net.places) {
        const auto id = static_cast<PlaceId>(result.places.size());
        const DeclaredColourSet colour_set = colour_set_of(place, preparation);
        preparation.place_ids.emplace(place.name.text, id);
        preparation.place_colours.push_back(colour_set);
        result.places.push_back({place.name, colour_set.values});
        result.initial_marking.emplace_back();
        const Expression* initial = initial_marking_of(place, preparation.configuration);
        if (initial != nullptr && !colour_set.failure) {
            preparation.diagnostics.attempt(
                [&] { result.initial_marking[id] = evaluate_marking(*initial, id, preparation); });
        }
    }
}

} // namespace tinct
