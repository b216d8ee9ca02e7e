#pragma once

// Agents as they were written, in any notation: names are not resolved and nothing is checked.

#include "cpn/net/net.hpp"

namespace tinct {

struct Channel {
    enum class Kind {
        /// Sender and receiver wait for each other, and move together.
        Rendezvous,
        /// All who are listening receive it at once, and the sender never waits.
        Broadcast,
        Queue,
        /// The other end is the environment, which is always ready.
        External,
    };

    Name name;
    Kind kind = Kind::Rendezvous;
    /// The colour set of each parameter.
    std::vector<Name> parameters = {};
    /// The colour set of the receivers' index, if a message goes to one of them.
    std::optional<Name> address = {};
    std::optional<Expression> capacity = {};
};

struct Resource {
    Name name;
    /// It can be taken from its user, so nobody waits for it.
    bool is_preemptible = false;
    std::optional<Expression> count = {};
    /// For how long it is used, unless a state says otherwise.
    std::optional<Expression> time = {};
};

struct AgentVariable {
    Name name;
    Name colour_set;
    Expression initial;
};

struct Message {
    Name channel;
    std::vector<Expression> arguments = {};
    std::optional<Expression> address = {};
};

struct Assignment {
    Name variable;
    Expression value;
};

using EdgeAction = std::variant<Assignment, Message>;

/// When a transition of an agent may be taken.
struct EdgeCondition {
    enum class Timer {
        None,
        /// May run out at any moment.
        After,
        /// Runs out when nothing else can happen.
        Timeout,
    };

    Timer timer = Timer::None;
    std::optional<Message> trigger = {};
    /// All of these must hold.
    std::vector<Expression> guards = {};

    bool has_trigger_of(const EdgeCondition& other) const {
        return timer == other.timer && trigger.has_value() == other.trigger.has_value() &&
               (!trigger || trigger->channel.text == other.trigger->channel.text);
    }
};

/// A transition of an agent. With several sources it is a join, and with several targets a fork.
struct Edge {
    Span span;
    std::vector<Name> from;
    std::vector<Name> to;
    EdgeCondition condition = {};
    /// It yields to the others that have its sources and its trigger.
    bool is_else = false;
    /// It is taken only if none of these holds. They have its trigger.
    std::vector<EdgeCondition> rivals = {};
    std::vector<EdgeAction> actions = {};
    /// Its label, for people.
    std::string text = {};
    /// The task or branch that it begins, which names the paths through it.
    std::string task = {};
    std::string branch = {};
};

struct AgentState {
    Name name;
    bool is_initial = false;
    /// The agent may stay there for ever.
    bool is_final = false;
    /// The resources that it holds there, and for how long.
    std::vector<Name> uses = {};
    std::optional<Expression> time = {};
    /// The sub-machine that it stands for.
    std::optional<Name> machine = {};
};

/// An agent, or a sub-machine.
struct Agent {
    /// There is an instance for each value of the colour set.
    struct Index {
        Name name;
        Name colour_set;
    };

    Name name;
    std::optional<Index> index = {};
    std::vector<AgentVariable> variables = {};
    std::vector<AgentState> states = {};
    std::vector<Edge> edges = {};
};

struct AgentModel {
    std::vector<Channel> channels;
    std::vector<Resource> resources;
    std::vector<AgentVariable> shared;
    std::vector<Agent> machines;
    std::vector<Agent> agents;
};

} // namespace tinct
