#pragma once

// A net as it was written, in any file format: names are not resolved and nothing is checked.

#include "cpn/ml/syntax/parser.hpp"
#include "cpn/net/connective.hpp"

#include <map>
#include <set>
#include <variant>

namespace tinct {

/// A `val` that the net offers for variants and `--set` to change.
struct Parameter {
    Declaration declaration;
};

/// Text that could not be read as a declaration. It still hides the names that it seems to declare.
struct UnreadableDeclaration {
    std::vector<std::string> names;
    InputError error;
};

struct NetDeclaration {
    std::variant<Declaration, Parameter, ColourSetDeclaration, VariableDeclaration,
                 UnreadableDeclaration>
        content;
    /// Files of other tools declare much that their nets never use. When such a declaration fails,
    /// that is an error only for what depends on it.
    bool is_optional = false;
};

/// The text of a declaration, without a semicolon.
std::string_view declaration_text(const NetDeclaration& declaration);

struct Point {
    double x = 0;
    double y = 0;
};

struct Place {
    Name name;
    Name colour_set;
    std::optional<Expression> initial_marking = {};
    /// A port is the place that an instance connects it to, and else an ordinary place.
    bool is_port = false;
    /// All places of a fusion set are one place.
    std::optional<Name> fusion_set = {};
    /// Where its file draws it, with y upward.
    std::optional<Point> position = {};
};

struct Arc {
    enum class Kind {
        Input,
        Output,
        /// Takes tokens and gives them back.
        Read,
        /// Needs fewer tokens on its place than its inscription says, or none without one.
        Inhibitor,
        /// Empties its place.
        Reset,
    };

    Kind kind = Kind::Input;
    Name place;
    /// Without one, the arc moves one uncoloured token.
    std::optional<Expression> inscription = {};
    /// Whether what it needs is a bound of the model, and not a rule of the system.
    bool is_assumed = false;
};

/// Runs when a transition occurs, and gives values to the output variables.
struct CodeSegment {
    std::vector<Name> outputs;
    Expression action;
};

/// How far a value that a real system shows may be from that of an expression.
struct Latitude {
    /// The expression is then a condition, in which `actual` is the system's value.
    bool is_condition = false;
    /// For its reals.
    std::optional<Expression> tolerance = {};
    /// How long it may take to become right.
    std::optional<Expression> seconds = {};
};

struct Transition {
    Name name;
    std::vector<Arc> arcs = {};
    /// A condition, or a list of conditions that must all hold.
    std::optional<Expression> guard = {};
    std::optional<Expression> priority = {};
    std::optional<Expression> label = {};
    std::optional<Expression> delay = {};
    std::optional<CodeSegment> code = {};
    std::optional<Point> position = {};
    /// In a flat net: the instance that it comes from, such as "Stage 2".
    std::string instance = {};
    /// The positions in the guard's list of the conditions that are bounds of the model.
    std::set<std::size_t> assumed_conditions = {};
    /// What the call to a real system returns.
    std::optional<Expression> result = {};
    Latitude result_latitude = {};
};

bool has_assumed_parts(const Transition& transition);

/// A copy of a module: a substitution transition, or a top page.
struct Instance {
    struct Connection {
        Name port;
        Name socket;
    };

    Name name;
    Name module;
    std::vector<Connection> connections = {};
    std::optional<Point> position = {};
};

struct Page {
    std::vector<Place> places = {};
    std::vector<Transition> transitions = {};
    std::vector<Instance> instances = {};
};

struct Module : Page {
    Name name;
};

/// A named set of state pairs: those of an arc that meets any of the cases.
struct Goal {
    struct Case {
        /// Any transition when absent.
        std::optional<Name> transition;
        std::optional<Expression> condition;
    };

    Name name;
    std::vector<Case> cases = {};
};

/// A group of events, such as those of one agent. With an index there is one for each of its
/// values.
struct Process {
    Name name;
    /// A variable of the net.
    std::optional<Name> index = {};
    std::vector<Goal::Case> cases = {};
    std::optional<Expression> finished = {};
};

struct Formula {
    Connective connective;
    Span span;
    std::vector<Formula> operands = {};
    /// Of a bound, the number.
    std::optional<Expression> condition = {};
    /// The events that `enabled` or `occurs` asks about.
    std::vector<Goal::Case> cases = {};
};

struct Property {
    Name name;
    Formula formula;
};

/// Rules out the runs that neglect some events for ever.
struct FairnessDeclaration {
    enum class Subject {
        /// Each instance of the transition by itself.
        Transition,
        /// All of them together.
        Cases,
        Goal,
        Process,
        EachProcess,
        EachTransition,
    };

    /// Whether it is enough that they are enabled again and again, and not only all the time.
    bool is_strong = false;
    Subject subject = Subject::Cases;
    /// Of the goal or the process.
    Name name = {};
    std::vector<Goal::Case> cases = {};
};

/// Something that a real system can show of its state, and that a test compares after each step.
struct Observation {
    Name name;
    /// Over the places. Without one it is the tokens of the place of that name.
    std::optional<Expression> expression = {};
    /// Whether it is a list whose order means nothing.
    bool is_unordered = false;
    Latitude latitude = {};
};

/// What a simulation is to measure: a value at each of these events, or without one their number,
/// or without events the average of a value over time.
struct Measure {
    Name name;
    std::optional<Expression> value = {};
    std::vector<Goal::Case> cases = {};
};

/// A monitor of CPN Tools.
struct Monitor {
    enum class Kind {
        MarkingSize,
        ListLength,
        TransitionCount,
        DataCollector,
        Breakpoint,
        PlaceContents,
        TransitionEnabled,
    };

    struct Node {
        /// As in "Page'Name".
        std::string name;
        std::size_t instance;
    };

    Name name;
    Kind kind;
    std::vector<Node> places = {};
    std::vector<Node> transitions = {};
    /// The declarations of `pred`, `obs`, `init` and `stop`, by those names.
    std::map<std::string, SourcePointer> functions = {};
    /// Whether it weighs by time; or stops at an empty place; or stops at an enabled transition.
    bool option = false;
};

/// Another value for a parameter, a top-level `val` or the initial marking of a place.
struct Setting {
    Name name;
    Expression value;
};

struct Variant {
    Name name;
    /// Levels are the variants that an incremental suite covers, in the order of the file.
    bool is_level = false;
    std::optional<Name> base = {};
    std::vector<Setting> settings = {};
    /// Transitions, or `final`, that are taken out, and those of the base that are put back.
    std::vector<Name> without = {};
    std::vector<Name> including = {};
    std::optional<Name> added_goal = {};
};

struct AgentNet;

struct Net : Page {
    std::string file;
    /// The other files that it was read from.
    std::vector<std::string> included_files;
    std::vector<NetDeclaration> declarations;
    /// In force after the declarations.
    Fixities fixities = standard_fixities();
    bool real_time = false;
    /// For a real system, in seconds: one unit of model time, and how far it may be off.
    std::optional<Expression> time_unit;
    std::optional<Expression> time_tolerance;
    std::vector<Module> modules;
    std::optional<Expression> final_marking;
    std::vector<Goal> goals;
    std::vector<Process> processes;
    std::vector<Property> properties;
    std::vector<FairnessDeclaration> fairness;
    std::vector<Observation> observations;
    std::vector<Measure> measures;
    std::vector<Monitor> monitors;
    /// The events that a real system makes of its own accord. A test asks for the others.
    std::vector<Goal::Case> system_events;
    std::vector<Variant> variants;
    /// The agents that some of it was made from, if any.
    std::shared_ptr<const AgentNet> agents;
    /// The names of the nodes that come from a PNML file, by their ids there.
    std::map<std::string, std::string> pnml_places;
    std::map<std::string, std::string> pnml_transitions;
    /// What the reader passed over.
    std::vector<Diagnostic> warnings;
};

/// The names of places, transitions, goals or variants.
template <typename Element>
std::vector<std::string> names_of(const std::vector<Element>& elements) {
    std::vector<std::string> names;
    names.reserve(elements.size());
    for (const Element& element : elements) {
        names.push_back(element.name.text);
    }
    return names;
}

} // namespace tinct
