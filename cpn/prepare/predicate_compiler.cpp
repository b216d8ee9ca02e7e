#include "cpn/prepare/predicate_compiler.hpp"

#include "cpn/prepare/counting_forms.hpp"
#include "cpn/prepare/latitude.hpp"

namespace tinct {

void PredicateCompiler::declare_places(bool after) {
    const NameIndex& index = preparation_.flat.place_names;
    NameTable<ValueEntry>& values = environment_.scope().values;
    for (const std::string& written : index.names()) {
        // A constructor keeps its name, or `mode = Idle` would fail beside a place Idle.
        const bool is_taken = !after && is_constructor(written);
        const std::string plain = written + (after ? "'" : "");
        const std::string qualified = "Place." + plain;
        if (!after) {
            note_clash(written, is_taken);
        }
        declare_place(is_taken ? qualified : plain, index.all({written, {}}), after);
        if (values.find(qualified) == nullptr) {
            values.add(qualified, *values.find(plain));
        }
    }
}

void PredicateCompiler::declare_place(const std::string& name,
                                      const std::vector<std::uint32_t>& places, bool after) {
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

Predicate PredicateCompiler::compile(Expression condition, std::vector<std::uint32_t> inputs,
                                     std::string title) {
    check(condition, title);
    return compile_checked(condition, std::move(inputs), std::move(title));
}

Predicate PredicateCompiler::compile_for_marking(Expression condition, const std::string& title) {
    check(condition, title);
    const PartCompiler compile_part = [&](const Expression& part) {
        return compile_checked(part, {}, title);
    };
    Predicate predicate = compile_part(condition);
    if (effects_of(condition) == Effects()) {
        predicate.counting_form = std::make_shared<const CountingForm>(
            counting_form_of(condition, environment_, compile_part));
    }
    return predicate;
}

Predicate PredicateCompiler::compile_bounded(Expression number, const std::string& title) {
    Checker& checker = environment_.checker();
    checker.require(number.span, "what is bounded", checker.check_inscription(number),
                    environment_.types().integer);
    const PartCompiler compile_part = [&](const Expression& part) {
        return compile_checked(part, {}, title);
    };
    Predicate predicate = compile_part(number);
    if (effects_of(number) == Effects()) {
        if (std::optional<CountingForm> form = linear_form_of(number, environment_, compile_part)) {
            predicate.counting_form = std::make_shared<const CountingForm>(std::move(*form));
        }
    }
    return predicate;
}

Predicate PredicateCompiler::compile_number(Expression number, std::vector<std::uint32_t> inputs,
                                            std::string title, bool is_list) {
    Types& types = environment_.types();
    Checker& checker = environment_.checker();
    Type* type = checker.check_inscription(number);
    if (!types.unify(type, is_list ? types.list(types.integer) : types.integer)) {
        has_met_real_ = true;
        checker.require(number.span, title, type, is_list ? types.list(types.real) : types.real);
    }
    return compile_checked(number, std::move(inputs), std::move(title));
}

void PredicateCompiler::declare_marking(const std::string& name, PlaceId place) {
    const DeclaredColourSet& colour_set = preparation_.place_colours[place];
    if (colour_set.failure) {
        throw InputError(*colour_set.failure);
    }
    Types& types = environment_.types();
    Type* token = colour_set.values->timed ? types.timed(colour_set.type) : colour_set.type;
    places_[environment_.declare_input({name, colour_set}, types.list(token))] = {place, false,
                                                                                  true};
}

PreparedObservation PredicateCompiler::compile(const Observation& observation) {
    const CheckedExpectation checked = check_expectation(
        observation.expression ? *observation.expression : tokens_of(observation.name),
        observation.latitude, environment_);
    if (observation.is_unordered) {
        Types& types = environment_.types();
        environment_.checker().require(checked.expression.span, "what is unordered", checked.type,
                                       types.list(types.variable()));
    }
    std::vector<std::uint32_t> inputs;
    if (checked.actual) {
        inputs.push_back(*checked.actual);
    }
    Predicate value =
        compile_checked(checked.expression, inputs, "the observation " + observation.name.text);
    return {observation.name, std::move(value), observation.is_unordered,
            environment_.colours_of(checked.type), checked.latitude};
}

/// A place may have a name that CPN ML cannot spell, so this makes up an expression for it.
Expression PredicateCompiler::tokens_of(const Name& place_name) {
    const PlaceId place = preparation_.flat.place_names.the_one(place_name);
    const DeclaredColourSet& colour_set = preparation_.place_colours[place];
    if (colour_set.failure) {
        throw InputError(*colour_set.failure);
    }
    const std::string name = "the tokens of " + place_name.text;
    Type* multiset = environment_.types().list(colour_set.type);
    places_[environment_.declare_input({name, colour_set}, multiset)] = {place, false};
    return {Expression::Kind::Name, place_name.span, {}, name};
}

Predicate PredicateCompiler::compile_checked(const Expression& expression,
                                             std::vector<std::uint32_t> inputs, std::string title) {
    if (!only_measures_) {
        preparation_.note_effects(expression.span, title, effects_of(expression),
                                  Preparation::Site::Elsewhere);
    }
    Predicate predicate;
    predicate.reads_clock = effects_of(expression).reads_clock;
    for (const auto& [input, mention] : inputs_of(expression)) {
        if (const auto place = places_.find(input); place != places_.end()) {
            inputs.push_back(input);
            predicate.places.push_back(place->second);
        }
    }
    predicate.condition =
        InscriptionCompiler(environment_, std::move(inputs)).compile(expression, std::move(title));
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
