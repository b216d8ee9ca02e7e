#include "cpn/prepare/preparation.hpp"

namespace tinct {
namespace {

class PredicatePreparer {
public:
    explicit PredicatePreparer(Preparation& preparation)
        : preparation_(preparation), environment_(preparation.environment) {}

    /// Puts each place in scope as the multiset that it holds. After a step it is `Place'`.
    void declare_places(bool after) {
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
                places_[environment_.declare_input({name, colour_set}, multiset)] = {places[0],
                                                                                     after};
            }
        }
    }

    Predicate compile(Expression condition, std::vector<std::uint32_t> inputs, std::string title) {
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
        predicate.condition = InscriptionCompiler(environment_, std::move(inputs))
                                  .compile(condition, std::move(title));
        return predicate;
    }

    /// A name may stand for several instances of a transition. The variant may have none of them.
    void add_cases(const Goal::Case& written, PreparedGoal& goal) {
        if (!written.transition) {
            return add_case(std::nullopt, written.condition, goal);
        }
        for (const std::uint32_t flat :
             preparation_.flat.transition_names.all(*written.transition)) {
            const auto prepared = preparation_.transition_ids.find(flat);
            if (prepared != preparation_.transition_ids.end()) {
                add_case(prepared->second, written.condition, goal);
            }
        }
    }

private:
    void note_clash(const std::string& name, bool is_constructor) {
        if (is_constructor) {
            clashes_[name] = "here '" + name + "' is the constructor; the place is Place." + name;
        } else if (environment_.scope().values.find(name) != nullptr) {
            clashes_[name] = "here '" + name + "' is the place, which hides the value";
        }
    }

    void check(Expression& condition, const std::string& title) {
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

    bool is_constructor(const std::string& name) const {
        const ValueEntry* entry = environment_.scope().values.find(name);
        return entry != nullptr &&
               (entry->meaning.kind == Meaning::Kind::Atom ||
                entry->meaning.kind == Meaning::Kind::Constructor) &&
               resolve(entry->type) != environment_.types().exception;
    }

    void add_case(std::optional<TransitionId> transition,
                  const std::optional<Expression>& condition, PreparedGoal& goal) {
        PreparedGoal::Case prepared{transition, {}};
        prepared.predicate.condition.constant = Value::boolean(true);
        if (condition) {
            prepared.predicate = compile(*condition,
                                         transition ? preparation_.transition_inputs[*transition]
                                                    : std::vector<std::uint32_t>(),
                                         "the condition of goal " + goal.name.text);
        }
        goal.cases.push_back(std::move(prepared));
    }

    Preparation& preparation_;
    Environment& environment_;
    std::map<std::uint32_t, Predicate::PlaceRead> places_;
    /// For each place whose name means something else too, a note for errors.
    std::map<std::string, std::string> clashes_;
};

} // namespace

void prepare_predicates(Preparation& preparation) {
    const Net& net = preparation.net;
    const std::vector<Goal>& goals = preparation.configuration.goals;
    if (!net.final_marking && goals.empty()) {
        return;
    }
    PredicatePreparer preparer(preparation);
    preparer.declare_places(false);
    if (net.final_marking && !preparation.configuration.removes_final) {
        preparation.diagnostics.attempt([&] {
            preparation.result.final_marking = preparer.compile(*net.final_marking, {}, "'final'");
        });
    }
    preparer.declare_places(true);
    for (const Goal& goal : goals) {
        PreparedGoal& prepared = preparation.result.goals.emplace_back(PreparedGoal{goal.name});
        for (const Goal::Case& written : goal.cases) {
            preparation.diagnostics.attempt([&] { preparer.add_cases(written, prepared); });
        }
    }
}

} // namespace tinct
