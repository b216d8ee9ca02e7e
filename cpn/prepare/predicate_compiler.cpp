#include "cpn/prepare/predicate_compiler.hpp"

namespace tinct {

void PredicateCompiler::declare_places(bool after) {
    const NameIndex& index = preparation_.flat.place_names;
    for (const std::string& written : index.names()) {
        // A constructor keeps its name, or `mode = Idle` would fail beside a place Idle.
        const bool is_taken = !after && is_constructor(written);
        const std::string name = (is_taken ? "Place." : "") + written + (after ? "'" : "");
        if (!after) {
            note_clash(written, is_taken);
        }
        const std::vector<std::uint32_t>& places = index.all({written, {}});
        const DeclaredColourSet& colour_set = preparation_.place_colours[places[0]];

        if (places.size() > 1) {
            environment_.scope().values.add(
                name, {nullptr, {}, {}, "several places have this name; write Page'Place_1"});
        } else if (colour_set.failure) {
            environment_.declare_failed({name}, *colour_set.failure);
        } else {
            Type* multiset = environment_.types().list(colour_set.type);
            places_[environment_.declare_input({name, colour_set}, multiset)] = {places[0], after};
        }
    }
}

Predicate PredicateCompiler::compile(Expression condition, std::vector<std::uint32_t> inputs,
                                     std::string title) {
    check(condition, title);
    preparation_.note_impurity(condition.span, title, effects_of(condition));
    Predicate predicate;
    predicate.reads_clock = effects_of(condition).reads_clock;
    for (const auto& [input, mention] : inputs_of(condition)) {
        if (const auto place = places_.find(input); place != places_.end()) {
            inputs.push_back(input);
            predicate.places.push_back(place->second);
        }
    }
    predicate.condition =
        InscriptionCompiler(environment_, std::move(inputs)).compile(condition, std::move(title));
    return predicate;
}

void PredicateCompiler::note_clash(const std::string& name, bool is_constructor) {
    if (is_constructor) {
        clashes_[name] = "here '" + name + "' is the constructor; the place is Place." + name;
    } else if (environment_.scope().values.find(name) != nullptr) {
        clashes_[name] = "here '" + name + "' is the place, which hides the value";
    }
}

void PredicateCompiler::check(Expression& condition, const std::string& title) {
    Checker& checker = environment_.checker();
    try {
        checker.require(condition.span, title, checker.check_inscription(condition),
                        environment_.types().boolean);
    } catch (const InputError& error) {
        std::set<std::string> notes;
        visit_all(condition, [&](const Expression& part) {
            if (part.kind == Expression::Kind::Name && clashes_.contains(part.name)) {
                notes.insert(clashes_.at(part.name));
            }
        });
        throw with_notes(error, {notes.begin(), notes.end()});
    }
}

bool PredicateCompiler::is_constructor(const std::string& name) const {
    const ValueEntry* entry = environment_.scope().values.find(name);
    return entry != nullptr &&
           (entry->meaning.kind == Meaning::Kind::Atom ||
            entry->meaning.kind == Meaning::Kind::Constructor) &&
           resolve(entry->type) != environment_.types().exception;
}

} // namespace tinct
