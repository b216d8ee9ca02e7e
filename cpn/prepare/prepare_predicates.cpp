#include "cpn/prepare/preparation.hpp"
#include "cpn/source/suggestion.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tinct {
namespace {

class PredicatePreparer {
public:
    explicit PredicatePreparer(Preparation& preparation)
        : preparation_(preparation), environment_(preparation.environment) {}

    /// Puts each place in scope as the multiset that it holds. After a step it is `Place'`.
    void declare_places(bool after) {
        for (PlaceId place = 0; place < preparation_.net.places.size(); ++place) {
            const std::string name = preparation_.net.places[place].name.text + (after ? "'" : "");
            const DeclaredColourSet& colour_set = preparation_.place_colours[place];
            if (colour_set.failure) {
                environment_.declare_failed({name}, *colour_set.failure);
            } else if (!is_constructor(name)) {
                Type* multiset = environment_.types().list(colour_set.type);
                places_[environment_.declare_input({name, colour_set}, multiset)] = {place, after};
            }
        }
    }

    Predicate compile(Expression condition, std::vector<std::uint32_t> inputs, std::string title) {
        Checker& checker = environment_.checker();
        checker.require(condition.span, title, checker.check_inscription(condition),
                        environment_.types().boolean);
        Predicate predicate;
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

    void add_case(const Goal::Case& written, PreparedGoal& goal) {
        PreparedGoal::Case prepared;
        std::vector<std::uint32_t> variables;
        if (written.transition) {
            prepared.transition = find_transition(*written.transition);
            if (!prepared.transition) {
                return;
            }
            variables = preparation_.transition_inputs[*prepared.transition];
        }
        prepared.predicate.condition.constant = Value::boolean(true);
        if (written.condition) {
            prepared.predicate =
                compile(*written.condition, variables, "the condition of goal " + goal.name.text);
        }
        goal.cases.push_back(std::move(prepared));
    }

private:
    /// A constructor keeps its meaning, or `mode = Idle` would stop working beside a place Idle.
    bool is_constructor(const std::string& name) const {
        const ValueEntry* entry = environment_.scope().values.find(name);
        return entry != nullptr &&
               (entry->meaning.kind == Meaning::Kind::Atom ||
                entry->meaning.kind == Meaning::Kind::Constructor) &&
               resolve(entry->type) != environment_.types().exception;
    }

    /// Nothing for a transition that the variant leaves out, or that has errors of its own.
    std::optional<TransitionId> find_transition(const Name& name) const {
        const std::vector<std::string> written = names_of(preparation_.net.transitions);
        if (std::ranges::find(written, name.text) == written.end()) {
            throw unknown_name("transition", name, written);
        }
        const std::vector<std::string> prepared = names_of(preparation_.result.transitions);
        const auto found = std::ranges::find(prepared, name.text);
        if (found == prepared.end()) {
            return std::nullopt;
        }
        return static_cast<TransitionId>(found - prepared.begin());
    }

    Preparation& preparation_;
    Environment& environment_;
    std::map<std::uint32_t, Predicate::PlaceRead> places_;
};

} // namespace

void prepare_predicates(Preparation& preparation) {
    const Net& net = preparation.net;
    if (!net.final_marking && net.goals.empty()) {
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
    for (const Goal& goal : net.goals) {
        PreparedGoal& prepared = preparation.result.goals.emplace_back(PreparedGoal{goal.name});
        for (const Goal::Case& written : goal.cases) {
            preparation.diagnostics.attempt([&] { preparer.add_case(written, prepared); });
        }
    }
}

} // namespace tinct
