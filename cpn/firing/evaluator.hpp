#pragma once

#include "cpn/ml/runtime/machine.hpp"
#include "cpn/net/prepared_net.hpp"

namespace tinct {

/// Evaluates the inscriptions of a prepared net. One evaluator serves one thread.
///
/// A failure is an `InputError` that names the inscription.
class Evaluator {
public:
    explicit Evaluator(const PreparedNet& net) : net_(&net), machine_(*net.program) {
        world().cells = net.cells;
    }

    /// The permanent value of the computation.
    Value value(const Computation& computation, std::span<const Value> inputs);
    /// The same, but undefined if the evaluation fails.
    Value value_if_any(const Computation& computation, std::span<const Value> inputs);

    /// The same with the probes writing to the log. The value lives until the next evaluation,
    /// and is undefined if this one fails.
    Value probed_value(const Computation& computation, std::span<const Value> inputs,
                       ProbeLog& log);

    /// Appends the tokens of an input term.
    void demand(const Term& term, std::span<const Value> inputs, std::vector<Tokens>& tokens);
    /// Appends the tokens of an output term, which must lie in the place's colour set.
    void produce(const Term& term, std::span<const Value> inputs, std::vector<Tokens>& tokens);
    /// The tokens of an initial marking. Timed ones without a stamp get the time on the clock.
    Multiset initial_tokens(const std::vector<Term>& terms);
    /// Of a small colour set.
    const std::vector<Value>& values_of(const ColourSet& colour_set) {
        return colour_set.values(machine_);
    }

    /// Whether the permanent value lies in the colour set.
    bool is_legal(Value value, const ColourSet& colour_set);

    Value value(const Predicate& predicate, std::span<const Value> binding, const Marking& before,
                const Marking& after);
    bool holds(const Predicate& predicate, std::span<const Value> binding, const Marking& before,
               const Marking& after);
    /// The permanent value. An unordered one is in canonical order.
    Value observe(const PreparedObservation& observation, const Marking& marking);
    /// For an observation that is a condition.
    bool accepts(const PreparedObservation& observation, Value actual, const Marking& marking) {
        return holds(observation.value, std::span(&actual, 1), marking, marking);
    }
    /// What the call returns, for an event that has led to the marking. Where the transition has a
    /// condition for that, it is whether `actual` meets it.
    Value result(const Event& event, const Marking& after, Value actual = {});
    /// False in a net without `final`.
    bool is_final(const Marking& marking);
    bool meets(const PreparedGoal& goal, const Event& event, const Marking& before,
               const Marking& after);
    /// Whether the binding is one of the process's events. With undefined values, whether it could
    /// be.
    bool belongs(const PreparedProcess& process, TransitionId transition,
                 std::span<const Value> binding);
    /// Whether the step is one of those that the constraint is about.
    bool meets(const FairnessConstraint& constraint, const Event& event, const Marking& before,
               const Marking& after);
    bool has_finished(const PreparedProcess& process, const Marking& marking);
    /// Whether a real system makes the event of its own accord.
    bool is_system_event(const Event& event);

    /// The transition's name and its label's value, or else the whole event.
    std::string label(const Event& event);
    /// What follows the name in it. Undefined where the whole event stands for the label.
    Value label_value(const Event& event);

    /// Sets the references from their token. Without one they get their initial contents.
    void load_references(Value token);
    /// The permanent token for what they hold now.
    Value references_token();

    /// As `Machine::be_impatient`.
    void be_impatient() { machine_.be_impatient(); }
    /// All evaluations write to the log while the result lives.
    Machine::Logging log_to(ProbeLog& log) { return {machine_, log}; }

    Machine::World& world() { return machine_.world(); }
    const PreparedNet& net() const { return *net_; }

private:
    const PreparedNet* net_;
    Machine machine_;
    /// The contents of places, as lists, while a predicate runs.
    Heap place_contents_;
};

/// Whether some case of the goal looks at the markings, and not only at the event.
bool reads_markings(const PreparedGoal& goal);

/// Whether an arc of the transition could meet the goal.
bool concerns(const PreparedGoal& goal, TransitionId transition);

/// "Park {t=3}", or only the name of a transition without variables.
std::string describe(const PreparedNet& net, const Event& event);

/// "Park 3", for a transition that declares its label.
std::string label_text(const PreparedTransition& transition, Value label);

/// Variables and their values, by name.
using BindingText = std::vector<std::pair<std::string, std::string>>;

BindingText binding_text(const PreparedNet& net, const Event& event);

/// The error with the binding under it. Undefined values are left out.
InputError with_binding(const InputError& error, const PreparedTransition& transition,
                        std::span<const Value> values);

} // namespace tinct
