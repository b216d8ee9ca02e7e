#include "cpn/firing/evaluator.hpp"
#include "cpn/prepare/formula_hints.hpp"
#include "cpn/prepare/predicate_compiler.hpp"
#include "cpn/source/suggestion.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

constexpr std::size_t most_processes_of_a_kind = 10'000;

Predicate always_true() {
    Predicate predicate;
    predicate.condition.constant = Value::boolean(true);
    return predicate;
}

/// Names enter the scope in stages: conditions on events see no place, and only goals see `Place'`.
class PredicatePreparer {
public:
    explicit PredicatePreparer(Preparation& preparation)
        : preparation_(preparation), net_(preparation.net), result_(preparation.result),
          compiler_(preparation) {}

    void prepare() {
        std::vector<Family> families;
        for (const Process& process : net_.processes) {
            attempt([&] { families.push_back(family_of(process)); });
        }
        for (const Goal::Case& written : net_.system_events) {
            attempt([&] { add_system_events(written); });
        }
        compiler_.declare_places(false);
        for (Family& family : families) {
            attempt([&] { add_processes(std::move(family)); });
        }
        if (net_.final_marking && !preparation_.configuration.removes_final) {
            attempt([&] {
                result_.final_marking =
                    compiler_.compile_for_marking(*net_.final_marking, "'final'");
            });
        }
        for (const Property& property : net_.properties) {
            const std::string title = "this part of property " + property.name.text;
            attempt([&] {
                result_.properties.push_back({property.name, compile(property.formula, title)});
            });
        }
        for (const Observation& observation : net_.observations) {
            attempt([&] { result_.observations.push_back(compiler_.compile(observation)); });
        }
        compiler_.declare_places(true);
        for (const Goal& goal : preparation_.configuration.goals) {
            PreparedGoal& prepared = result_.goals.emplace_back(PreparedGoal{goal.name});
            for (const Goal::Case& written : goal.cases) {
                attempt([&] {
                    add_cases(written, prepared, "the condition of goal " + goal.name.text);
                });
            }
        }
        for (const FairnessDeclaration& fairness : net_.fairness) {
            attempt([&] { add_constraints(fairness); });
        }
        if (result_.clock_mode != ClockMode::Absolute) {
            return; // Its measures are of the net with its own time.
        }
        compiler_.turn_to_measures();
        for (const Measure& measure : net_.measures) {
            attempt([&] { result_.measures.push_back(compile(measure)); });
        }
    }

private:
    struct Family {
        const Process* written;
        /// The input that is its index, if it has one.
        std::vector<std::uint32_t> index = {};
        ProcessFamily shared = {written->name.text};
    };

    template <typename Step>
    void attempt(const Step& step) {
        preparation_.diagnostics.attempt(step);
    }

    /// A name may stand for several instances of a transition. The variant may have none of them.
    std::vector<std::optional<TransitionId>> transitions_of(const Goal::Case& written) const {
        if (!written.transition) {
            return {std::nullopt};
        }
        std::vector<std::optional<TransitionId>> transitions;
        for (const std::uint32_t flat :
             preparation_.flat.transition_names.all(*written.transition)) {
            const auto prepared = preparation_.transition_ids.find(flat);
            if (prepared != preparation_.transition_ids.end()) {
                transitions.emplace_back(prepared->second);
            }
        }
        return transitions;
    }

    std::vector<std::uint32_t> variables_of(std::optional<TransitionId> transition) const {
        return transition ? preparation_.transition_inputs[*transition]
                          : std::vector<std::uint32_t>();
    }

    void add_cases(const Goal::Case& written, PreparedGoal& goal, const std::string& title) {
        for (const std::optional<TransitionId> transition : transitions_of(written)) {
            Predicate predicate = always_true();
            if (written.condition) {
                predicate = compiler_.compile(*written.condition, variables_of(transition), title);
            }
            goal.cases.push_back({transition, std::move(predicate)});
        }
    }

    PreparedMeasure compile(const Measure& measure) {
        using enum PreparedMeasure::Kind;
        const std::string title = "measure " + measure.name.text;
        if (measure.cases.empty()) {
            const Predicate value = compiler_.compile_number(measure.value.value(), {}, title);
            return {measure.name, TimeAverage, {{{}, {}, value}}, false, value};
        }
        PreparedMeasure prepared{measure.name, measure.value ? Values : Occurrences, {}, true};
        for (const Goal::Case& written : measure.cases) {
            for (const std::optional<TransitionId> transition : transitions_of(written)) {
                PreparedMeasure::Case& entry = prepared.cases.emplace_back();
                entry.transition = transition;
                if (written.condition) {
                    entry.condition =
                        compiler_.compile(*written.condition, variables_of(transition), title);
                }
                if (measure.value) {
                    entry.value =
                        compiler_.compile_number(*measure.value, variables_of(transition), title);
                }
            }
        }
        return prepared;
    }

    void add_system_events(const Goal::Case& written) {
        PreparedGoal events;
        add_cases(written, events, "the condition of 'system'");
        if (reads_markings(events)) {
            throw InputError(written.condition->span,
                             "whose event it is may depend on the binding only");
        }
        std::ranges::move(events.cases, std::back_inserter(result_.system_events.cases));
    }

    PreparedFormula compile(const Formula& formula, const std::string& title,
                            bool is_in_ltl = false) {
        PreparedFormula prepared{formula.connective, formula.span};
        for (const Formula& operand : formula.operands) {
            prepared.operands.push_back(
                compile(operand, title, is_in_ltl || formula.connective == Connective::Ltl));
        }
        if (is_bound(formula.connective)) {
            prepared.condition = compiler_.compile_bounded(formula.condition.value(), title);
        } else if (formula.condition) {
            try {
                prepared.condition = compiler_.compile_for_marking(*formula.condition, title);
            } catch (const InputError& error) {
                throw with_notes(error, hints_for(*formula.condition, is_in_ltl));
            }
        }
        for (const Goal::Case& written : formula.cases) {
            add_cases(written, prepared.events, title);
        }
        return prepared;
    }

    void add_constraints(const FairnessDeclaration& fairness) {
        using Subject = FairnessDeclaration::Subject;
        if (fairness.subject == Subject::Process || fairness.subject == Subject::EachProcess) {
            return add_process_constraints(fairness);
        }
        PreparedGoal events = events_of(fairness);
        if (fairness.subject == Subject::Cases || fairness.subject == Subject::Goal) {
            result_.fairness.push_back({fairness.is_strong, {}, std::move(events)});
            return;
        }
        for (PreparedGoal::Case& entry : events.cases) {
            result_.fairness.push_back({fairness.is_strong, {}, {{}, {std::move(entry)}}});
        }
    }

    PreparedGoal events_of(const FairnessDeclaration& fairness) {
        if (fairness.subject == FairnessDeclaration::Subject::Goal) {
            return goal_named(fairness.name);
        }
        PreparedGoal events;
        if (fairness.subject == FairnessDeclaration::Subject::EachTransition) {
            for (TransitionId transition = 0; transition < result_.transitions.size();
                 ++transition) {
                events.cases.push_back({transition, always_true()});
            }
        }
        for (const Goal::Case& written : fairness.cases) {
            try {
                add_cases(written, events, "this condition of fairness");
            } catch (const InputError& error) {
                throw with_notes(error, hints_for(written, net_));
            }
        }
        return events;
    }

    const PreparedGoal& goal_named(const Name& name) const {
        for (const PreparedGoal& goal : result_.goals) {
            if (goal.name.text == name.text) {
                return goal;
            }
        }
        throw unknown_name("goal", name, names_of(result_.goals));
    }

    void add_process_constraints(const FairnessDeclaration& fairness) {
        const bool is_for_each = fairness.subject == FairnessDeclaration::Subject::EachProcess;
        const std::vector<std::string> declared = names_of(net_.processes);
        if (is_for_each && declared.empty()) {
            throw InputError(fairness.name.span, "the net declares no process");
        }
        if (!is_for_each && std::ranges::count(declared, fairness.name.text) == 0) {
            throw unknown_name("process", fairness.name, declared);
        }
        for (ProcessId process = 0; process < result_.processes.size(); ++process) {
            if (is_for_each || result_.processes[process].family->name == fairness.name.text) {
                result_.fairness.push_back({fairness.is_strong, process});
            }
        }
    }

    std::uint32_t index_input(const Name& name) {
        Expression variable{Expression::Kind::Name, name.span, {}, name.text};
        Environment& environment = preparation_.environment;
        if (environment.scope().values.find(name.text) != nullptr) {
            environment.checker().check_inscription(variable);
        }
        if (variable.meaning.kind != Meaning::Kind::Input) {
            throw InputError(
                name.span, "the index of a process must be declared with 'var'",
                {fmt::format("there is a process for each value of its colour set, as in: "
                             "colset Number = int with 1..3; var {} : Number;",
                             name.text)});
        }
        return variable.meaning.index;
    }

    Family family_of(const Process& process) {
        Family family{&process};
        if (process.index) {
            family.index = {index_input(*process.index)};
        }
        for (const Goal::Case& written : process.cases) {
            for (const std::optional<TransitionId> transition : transitions_of(written)) {
                family.shared.cases.push_back(process_case(family, written, transition));
            }
        }
        return family;
    }

    ProcessFamily::Case process_case(const Family& family, const Goal::Case& written,
                                     std::optional<TransitionId> transition) {
        ProcessFamily::Case entry{transition, {}, {}};
        std::vector<std::uint32_t> inputs = variables_of(transition);
        const auto own = std::ranges::find_first_of(inputs, family.index);
        if (own != inputs.end()) {
            entry.index = static_cast<VariableId>(own - inputs.begin());
        } else if (family.written->index && !written.condition) {
            const std::string& index = family.written->index->text;
            throw InputError(
                written.transition->span,
                fmt::format("{} has no variable '{}'", written.transition->text, index),
                {fmt::format("say whose event it is, as in: {} where ... = {}",
                             written.transition->text, index)});
        } else {
            std::ranges::copy(family.index, std::back_inserter(inputs));
        }
        if (written.condition) {
            const std::string title = "the condition of process " + family.written->name.text;
            entry.condition = compiler_.compile(*written.condition, inputs, title).condition;
            if (entry.condition->has_side_effects && result_.references) {
                throw InputError(written.condition->span,
                                 "whose event it is may depend on the binding only");
            }
        }
        return entry;
    }

    std::vector<Value> indices_of(const Family& family) {
        if (family.index.empty()) {
            return {Value::unit()};
        }
        Environment& environment = preparation_.environment;
        const ColourSet& colour_set = *environment.input(family.index[0]).colour_set.values;
        if (!colour_set.is_small() ||
            colour_set.values(environment.machine()).size() > most_processes_of_a_kind) {
            throw InputError(
                family.written->index->span,
                fmt::format("there is a process for each value of {}, which has more than 10,000",
                            colour_set.name));
        }
        return colour_set.values(environment.machine());
    }

    /// A variant that takes out all of a process's transitions takes out the process.
    void add_processes(Family family) {
        const Process& written = *family.written;
        if (written.finished) {
            const std::string title = "the end of process " + written.name.text;
            // Without an index, the place of one is filled by an input that nothing names.
            family.shared.finished = compiler_.compile(
                *written.finished, {family.index.empty() ? UINT32_MAX : family.index[0]}, title);
        }
        const auto shared = std::make_shared<const ProcessFamily>(family.shared);
        for (const Value index :
             shared->cases.empty() ? std::vector<Value>() : indices_of(family)) {
            const std::string suffix = written.index ? " " + to_string(index) : "";
            result_.processes.push_back({written.name.text + suffix, index, shared});
        }
    }

    Preparation& preparation_;
    const Net& net_;
    PreparedNet& result_;
    PredicateCompiler compiler_;
};

} // namespace

void prepare_predicates(Preparation& preparation) {
    const Net& net = preparation.net;
    if (net.final_marking || !preparation.configuration.goals.empty() || !net.processes.empty() ||
        !net.properties.empty() || !net.observations.empty() || !net.measures.empty() ||
        !net.system_events.empty() || !net.fairness.empty()) {
        PredicatePreparer(preparation).prepare();
    }
}

} // namespace tinct
