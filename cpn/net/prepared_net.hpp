#pragma once

// A net that is checked, compiled and ready to fire. It does not change, so threads share it.

#include "cpn/ml/runtime/program.hpp"
#include "cpn/net/connective.hpp"
#include "cpn/net/marking.hpp"
#include "cpn/source/diagnostic.hpp"

#include <algorithm>
#include <map>
#include <variant>

namespace tinct {

using TransitionId = std::uint32_t;
/// The position of a variable among those of its transition.
using VariableId = std::uint32_t;

/// A compiled inscription, or a part of one.
struct Computation {
    CodeId code = {};
    /// The value, if it is known without running the code.
    Value constant = {};
    std::vector<VariableId> reads = {};
    Span span;
    /// How an error names it: "the guard of Park".
    std::string title = {};
    /// Whether it draws or uses references, and so means something only within an occurrence.
    bool has_side_effects = false;
    bool draws = false;
};

/// One summand of an arc inscription: `count` times a token or a multiset.
struct Term {
    PlaceId place = 0;
    Count count = 1;
    Computation value;
    /// How many lists deep the tokens lie in the value. Any level may bear a time stamp.
    unsigned list_depth = 0;
};

struct TokenPattern {
    enum class Kind {
        /// Gives `variable` the value, if it lies in `colour_set`.
        Bind,
        /// The value must be that of `variable`.
        Same,
        Constant,
        /// The value must be an object whose items match `items`.
        Items,
    };

    Kind kind = Kind::Constant;
    VariableId variable = 0;
    const ColourSet* colour_set = nullptr;
    Value constant = {};
    std::vector<TokenPattern> items = {};
};

/// Tries each colour that lies on a place. Only this step looks at the marking.
struct TakeStep {
    PlaceId place;
    Count count;
    TokenPattern pattern;
    Span span;
};

/// Computes a value, which must match. A guard's value must match `true`.
struct MatchStep {
    Computation value;
    TokenPattern pattern;
};

/// Tries each value of a small colour set or of a sample, for a variable that nothing else binds.
struct EnumerateStep {
    VariableId variable;
    const std::vector<Value>* values;
    const Sample* sample = nullptr;
};

/// Adds the tokens of a term, whose variables are all bound, to those that the binding needs.
struct DemandStep {
    Term term;
};

using BindingStep = std::variant<TakeStep, MatchStep, EnumerateStep, DemandStep>;

struct PreparedPlace {
    Name name;
    const ColourSet* colour_set = nullptr;
    /// Its initial marking, if that draws random numbers. Each simulation draws it again.
    std::vector<Term> random_marking = {};
    /// Transitions that cannot occur while it is empty. Each watches just one of its places.
    std::vector<TransitionId> watchers = {};
};

/// Needs fewer than `weight` tokens on its place, whatever their colours and stamps.
struct WeightedInhibitor {
    PlaceId place;
    std::uint64_t weight;
};

/// One of the conditions that a guard is a list or a conjunction of.
struct GuardPart {
    Computation condition;
    /// Whether it is a bound of the model, and not a rule of the system.
    bool is_assumed = false;
};

/// One summand of an input or read arc.
struct InputPart {
    Term term;
    bool is_assumed = false;
};

/// What a label names by a field, as `#id t` names the trolley `t`.
struct LabelSubject {
    Computation value;
    std::string field;
};

struct PreparedLatitude {
    /// Of a condition: the type of `actual`, which its code is given after the binding.
    const ColourSet* actual = nullptr;
    /// Whether `actual` is an option of that type.
    bool is_optional = false;
    double tolerance = 0;
    double seconds = 0;

    bool is_condition() const { return actual != nullptr; }
};

/// What the call to a real system returns. It is no part of the state.
struct PreparedResult {
    Computation value;
    /// Its type, if colour sets can tell it.
    const ColourSet* colours = nullptr;
    PreparedLatitude latitude = {};
};

/// What a transition that draws or uses references does when it occurs. Its code, its output arcs
/// and its delay then run in this order, and each sees what the others have written.
struct SideEffects {
    /// The parts of its guard that draw. They come first, and an outcome that fails one is none.
    std::vector<MatchStep> tests = {};
    std::optional<MatchStep> code = {};
    std::optional<Computation> delay = {};
    /// The variable that holds the script of its draws. So each outcome is a binding of its own.
    std::optional<VariableId> draws = {};
    /// The slot that is bound to the token of the net's references.
    std::optional<VariableId> references = {};
    /// Whether its outcomes can depend on the time.
    bool knows_time = false;
    /// Scripts that a suite has, by the values of the variables that are bound before the draws.
    std::multimap<std::string, std::string> given_draws = {};
};

struct RelaxedTransition;

struct PreparedTransition {
    Name name;
    /// The instance of a module that it lies in, if any.
    std::string instance = {};
    /// Among all of the net's transitions. Unlike its id, this is the same in every variant.
    std::uint32_t written_position = 0;
    /// In alphabetical order. That of its draws is one of them.
    std::vector<std::string> variables = {};
    std::vector<const ColourSet*> variable_colours = {};
    /// The steps that find its bindings. They use `slots` variables, the named ones first.
    std::vector<BindingStep> plan = {};
    std::size_t slots = 0;
    /// Whether the last step is a code segment.
    bool has_code = false;
    /// What the plan asks for, in the written order, to tell why a given binding is not enabled.
    std::vector<GuardPart> guard = {};
    std::vector<InputPart> inputs = {};
    std::vector<Term> outputs = {};
    /// Which parts read the clock, draw or use references, and so can differ for one binding.
    struct {
        /// The guard and the input arcs.
        bool enabling = false;
        bool code = false;
        /// The output arcs, the delay and the head starts.
        bool outputs = false;
    } varies = {};
    std::int64_t priority = 0;
    std::optional<Computation> label = {};
    /// The type of the label, if colour sets can tell it.
    const ColourSet* label_colours = nullptr;
    std::vector<LabelSubject> subjects = {};
    std::optional<PreparedResult> result = {};
    /// The variables that get the next stand-in, for a value that the system picks now.
    std::vector<VariableId> picks = {};
    /// The places that must be empty. That is quicker to test than a weight.
    std::vector<PlaceId> inhibitors = {};
    std::vector<WeightedInhibitor> weighted_inhibitors = {};
    std::vector<PlaceId> resets = {};
    std::optional<Computation> delay = {};
    /// How long before their time the tokens of a place may be taken.
    std::vector<std::pair<PlaceId, Computation>> head_starts = {};
    /// With these, it has no code in its plan and no `delay`.
    std::optional<SideEffects> side_effects = {};
    /// Null unless it has assumed parts.
    std::shared_ptr<const RelaxedTransition> relaxed = {};
};

/// What enables a transition without its assumed parts. The plan finds the bindings of one label.
/// Variables that only assumed parts could bind stay undefined, and what reads them is left out.
struct RelaxedTransition {
    PreparedTransition transition;
    /// The variables that the label determines. The plan starts with their values, and with that of
    /// the label in the slot after the named variables.
    std::vector<VariableId> given = {};
};

struct CountingForm;

/// A condition over a binding and the markings around it. Its code is given the binding's values,
/// and then the contents of `places`.
struct Predicate {
    struct PlaceRead {
        PlaceId place;
        bool after;
        /// Otherwise it gets just the colours.
        bool keeps_stamps = false;
    };

    Computation condition;
    std::vector<PlaceRead> places = {};
    bool reads_clock = false;
    /// Only of `final`, of the conditions in a property, and of a bound that is a sum.
    std::shared_ptr<const CountingForm> counting_form = {};
};

struct PreparedGoal {
    struct Case {
        /// Any transition when absent. The condition then reads no variable.
        std::optional<TransitionId> transition;
        Predicate predicate;
    };

    Name name;
    std::vector<Case> cases = {};
};

/// What the processes of one declaration share. Their predicates are given the index last.
struct ProcessFamily {
    struct Case {
        /// Any transition when absent.
        std::optional<TransitionId> transition;
        /// Where the transition has the index among its own variables.
        std::optional<VariableId> index;
        std::optional<Computation> condition;
    };

    std::string name;
    std::vector<Case> cases = {};
    std::optional<Predicate> finished = {};
};

using ProcessId = std::uint32_t;

struct PreparedProcess {
    /// Such as "Agent 2".
    std::string name;
    Value index;
    std::shared_ptr<const ProcessFamily> family;
};

struct PreparedFormula {
    Connective connective;
    Span span;
    std::vector<PreparedFormula> operands = {};
    /// Of a bound, the number.
    Predicate condition = {};
    /// The events that `enabled` or `occurs` asks about.
    PreparedGoal events = {};
};

struct PreparedProperty {
    Name name;
    PreparedFormula formula;
};

/// A run is unfair if from some point on none of these events occurs, although one of them is
/// always enabled. For a strong constraint it is enough that one is enabled again and again.
struct FairnessConstraint {
    bool is_strong = false;
    /// The events of a process, or else those of the goal.
    std::optional<ProcessId> process = {};
    PreparedGoal events = {};
};

/// A position among the constraints of a net.
using ConstraintId = std::uint32_t;

struct PreparedObservation {
    Name name;
    /// Its condition gives the value.
    Predicate value;
    bool is_unordered = false;
    /// Its type, if colour sets can tell it.
    const ColourSet* colours = nullptr;
    PreparedLatitude latitude = {};
};

/// Something that a simulation measures, or that stops it.
struct PreparedMeasure {
    enum class Kind {
        /// A number at each occurrence of a case.
        Values,
        Occurrences,
        /// Each number holds until the next.
        TimeAverage,
        Breakpoint,
    };

    struct Case {
        /// Any transition when absent.
        std::optional<TransitionId> transition;
        std::optional<Predicate> condition;
        std::optional<Predicate> value;
    };

    /// A breakpoint for when this transition is enabled, or is not.
    struct Enabling {
        TransitionId transition;
        bool is_enabled;
    };

    Name name;
    Kind kind;
    /// The first that fits a step counts.
    std::vector<Case> cases = {};
    /// Whether a plain name means a place before the step, as in a goal, or after it.
    bool reads_before = false;
    /// Each gives a number or a list of them, when a run begins and when it ends.
    std::optional<Predicate> at_start = {};
    std::optional<Predicate> at_end = {};
    std::optional<Enabling> enabling = {};
};

enum class ClockMode {
    Absolute,
    /// Stamps count from the next moment at which something is enabled, and the clock stays at 0.
    Relative,
    /// The net is prepared without its time.
    Ignored,
};

/// A colour set of stand-ins for values that a real system picks.
struct PickedSet {
    const ColourSet* colour_set;
    /// Holds the lowest stand-in that is in no token. The firing rule keeps it so.
    PlaceId next;
    /// The places whose tokens can hold one.
    std::vector<PlaceId> holders = {};
};

/// How model time maps to that of a real system, in seconds.
struct TimeScale {
    double unit;
    double tolerance;
};

struct PreparedParameter {
    std::string name;
    Value value;
    /// Its type, if colour sets can tell it.
    const ColourSet* colours = nullptr;
};

struct AgentNet;

struct PreparedNet {
    std::string file;
    std::shared_ptr<const Program> program;
    std::vector<PreparedPlace> places;
    std::vector<PreparedTransition> transitions;
    /// Those that are no place's watcher.
    std::vector<TransitionId> always_tried;
    Marking initial_marking;
    std::optional<Predicate> final_marking;
    std::vector<PreparedGoal> goals;
    std::vector<PreparedProcess> processes;
    std::vector<PreparedProperty> properties;
    std::vector<FairnessConstraint> fairness;
    std::vector<PreparedObservation> observations;
    std::vector<PreparedMeasure> measures;
    PreparedGoal system_events;
    std::vector<PickedSet> picked_sets;
    std::vector<PreparedParameter> parameters;
    std::vector<Diagnostic> warnings;
    /// The positions of the optional declarations that failed.
    std::vector<std::size_t> skipped_declarations;

    /// In a timed net the last place holds the model time, and tokens of timed colour sets are
    /// `ValueKind::Timed`.
    std::optional<PlaceId> clock;
    std::optional<TimeScale> time_scale;
    /// Whether what is enabled can depend on the clock in other ways than through time stamps.
    bool guards_read_clock = false;
    /// `Absolute` in a net that has no time of its own.
    ClockMode clock_mode = ClockMode::Absolute;
    /// With a relative clock, how far the initial marking has been shifted.
    Value initial_time;

    /// The inscriptions that make a state space meaningless, such as a draw of a real number.
    std::vector<Diagnostic> impurities;
    /// Those of them that also keep a run from being repeated, such as a draw on an input arc.
    std::vector<Diagnostic> unrepeatables;
    /// What the references hold at the start.
    std::vector<Value> cells;
    /// If a transition can write references, the place whose one token is a list of their contents.
    std::optional<PlaceId> references;

    /// The agents that some of it was made from, if any.
    std::shared_ptr<const AgentNet> agents;

    /// Whether it has a clock, references or a next stand-in. What an event does to those places
    /// depends on more than its binding.
    bool has_derived_places() const { return clock || references || !picked_sets.empty(); }

    bool has_priorities() const {
        return std::ranges::any_of(transitions, [&](const PreparedTransition& transition) {
            return transition.priority != transitions.front().priority;
        });
    }

    bool has_results() const {
        return std::ranges::any_of(transitions, [](const PreparedTransition& transition) {
            return transition.result.has_value();
        });
    }
};

/// A transition with a value for each of its variables.
struct Event {
    TransitionId transition = 0;
    /// A permanent tuple, or unit when there are no variables.
    Value binding = Value::unit();

    std::span<const Value> values() const {
        return binding.is_object() ? binding.items() : std::span<const Value>();
    }
    bool operator==(const Event&) const = default;
    /// The canonical order.
    bool operator<(const Event& other) const {
        return transition != other.transition ? transition < other.transition
                                              : compare(binding, other.binding) < 0;
    }
};

struct EventHash {
    std::size_t operator()(const Event& event) const {
        return std::hash<Value>()(event.binding) + event.transition;
    }
};

} // namespace tinct
