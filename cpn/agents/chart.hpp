#pragma once

// Agents with their names resolved, their sub-machines written out, and their transitions cut into
// steps that each handle one message at most.

#include "cpn/agents/model.hpp"

#include <set>

namespace tinct {

using StateIndex = std::uint32_t;
/// A position among the values that `AgentNet::questions` ask for.
using Question = std::optional<std::size_t>;

/// A parameter of a trigger that a later step needs.
struct CarriedParameter {
    std::string name;
    Name colour_set;
};

struct ChartState {
    Name name;
    bool is_final = false;
    /// Positions among the resources.
    std::vector<std::size_t> uses = {};
    std::optional<Expression> time = {};
    /// For one that lies within a transition: the position of that.
    std::optional<std::size_t> within = {};
    std::vector<CarriedParameter> carried = {};
    /// The positions of the steps that leave it.
    std::vector<std::size_t> steps = {};
    Question time_question = {};
};

struct ChartStep {
    enum class Role { Alone, Sends, Receives };

    /// The position of its transition.
    std::size_t edge;
    /// Only the first step of a transition has its condition.
    bool is_first;
    std::vector<StateIndex> from;
    std::vector<StateIndex> to = {};
    Role role = Role::Alone;
    std::size_t channel = 0;
    std::vector<EdgeAction> actions = {};
    /// Whether its transition mentions a shared variable, and whether it assigns one.
    bool reads_shared = false;
    bool writes_shared = false;
    /// Whether its guards can hold, and to whom it sends, where the instance alone decides that.
    Question guard_question = {};
    Question address_question = {};
};

struct Chart {
    Agent agent;
    /// The agent's own come first, in their order.
    std::vector<ChartState> states = {};
    std::vector<StateIndex> initial = {};
    std::vector<ChartStep> steps = {};

    /// Whether an instance can be in several states at once.
    bool has_threads() const;
    std::string place_of(StateIndex state) const {
        return agent.name.text + "." + states[state].name.text;
    }
    /// Such as "Left, Right".
    std::string names_of(const std::vector<StateIndex>& some) const;
    /// Such as "Idle -> Left, Right".
    std::string move_in(const ChartStep& step) const {
        return names_of(step.from) + " -> " + names_of(step.to);
    }
    /// The resources that the step must get, each as often as it does.
    std::vector<std::size_t> wanted_by(const ChartStep& step) const;
};

/// An agent's part in a transition of the net.
struct Participant {
    std::size_t chart;
    std::size_t step;
    /// The variable of the net that says which instance it is. Empty if there is only one.
    std::string index = {};
};

/// What a net knows of the agents that it was made from.
struct AgentNet {
    std::vector<Channel> channels;
    std::vector<Resource> resources;
    std::vector<Chart> charts;
    /// By the name of a transition, the sender first. Nobody takes part in missing a broadcast.
    std::map<std::string, std::vector<Participant>> participants = {};
    /// Parameters that the net does not need. Each is a list with a value for each instance.
    std::vector<NetDeclaration> questions = {};
};

/// Reports all the errors that it finds, and warns of what is probably a slip.
AgentNet charts_of(const AgentModel& model, DiagnosticList& diagnostics);

/// The agent with the states and transitions of its sub-machines in the place of those.
Agent with_machines_written_out(Agent agent, const std::vector<Agent>& machines);

/// The identifiers in an expression.
std::set<std::string> names_in(const Expression& expression);

} // namespace tinct
