#include "cpn/agents/step_writer.hpp"

#include "cpn/source/suggestion.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

// A broadcast reaches all listeners before anything else happens, and a timeout comes last.
constexpr int hearing_priority = 100;
constexpr int missing_priority = 200;
constexpr int timeout_priority = 2000;

using Renaming = std::map<std::string, std::string>;

/// One agent's part in the transition.
struct Side {
    const Chart& chart;
    const ChartStep& step;
    const Edge& edge;
    /// What the names of its variables begin with.
    std::string owner;
    /// The variable for its index. Empty, or one.
    std::vector<Fragment> index = {};
    /// From the names that it sees to variables of the net.
    Renaming scope = {};
};

/// A variable of an agent, or a shared one, as a place.
struct Store {
    std::string place;
    std::vector<Fragment> index;
    bool is_read = false;
    std::optional<Fragment> new_value = {};
};

std::vector<Fragment> operator+(std::vector<Fragment> first, const std::vector<Fragment>& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

class StepWriter {
public:
    explicit StepWriter(Translation& translation)
        : translation_(translation), vocabulary_(translation.vocabulary) {}

    Fragment write(const std::string& name, std::vector<Participant>& participants) {
        std::vector<Side> sides;
        for (Participant& participant : participants) {
            const bool is_twin = !sides.empty() && participant.chart == participants[0].chart;
            Side& side = sides.emplace_back(side_of(participant, is_twin));
            participant.index = side.index.empty() ? "" : side.index[0].text();
            label_ = label_ + side.index;
            if (is_twin) {
                guards_.push_back(sides[0].index[0] + " <> " + side.index[0]);
            }
        }
        // All conditions see the values from before the step.
        for (Side& side : sides) {
            leave_states(side);
            add_condition(side);
        }
        for (Side& side : sides) {
            act(side, sides.back());
            enter_states(side);
            exchange_resources(side);
        }
        return Fragment::anchor(sides.back().edge.span) + "\ntransition " + quoted_name(name) +
               text();
    }

private:
    Side side_of(const Participant& participant, bool is_twin) {
        const Chart& chart = translation_.agents.charts[participant.chart];
        const ChartStep& step = chart.steps[participant.step];
        const Agent& agent = chart.agent;
        Side side{chart, step, agent.edges[step.edge], (is_twin ? "other_" : "") + agent.name.text};
        const auto add = [&](const AgentVariable& variable, const std::string& owner, Store store) {
            const std::string& name = variable.name.text;
            side.scope[name] = vocabulary_.variable(owner, name, variable.colour_set);
            stores_.emplace(side.scope[name], std::move(store));
        };
        for (const AgentVariable& variable : translation_.model.shared) {
            add(variable, "shared", {variable.name.text, {}});
        }
        if (agent.index) {
            const std::string& name = agent.index->name.text;
            side.scope[name] = vocabulary_.variable(side.owner, name, agent.index->colour_set);
            side.index = {side.scope[name]};
        }
        for (const AgentVariable& variable : agent.variables) {
            add(variable, side.owner, {agent.name.text + "." + variable.name.text, side.index});
        }
        return side;
    }

    /// The expression as it reads after the assignments so far.
    Fragment value_of(const Expression& expression, const Renaming& scope) {
        bool sees_assignments = false;
        for (const std::string& name : names_in(expression)) {
            const auto store = scope.contains(name) ? stores_.find(scope.at(name)) : stores_.end();
            if (store != stores_.end()) {
                store->second.is_read = true;
                sees_assignments = sees_assignments || store->second.new_value;
            }
        }
        Fragment value = renamed(expression, scope);
        return sees_assignments ? "(let" + assignments_ + " in " + value + " end)" : value;
    }

    void add_arc(const char* word, const std::string& place, const Fragment& tokens) {
        Fragment& arcs = std::string_view(word) == "out" ? outputs_ : inputs_;
        arcs += fmt::format("\n  {} {}", word, quoted_name(place));
        arcs += tokens.text() == "()" ? Fragment() : " : " + tokens;
    }

    Fragment token_for(Side& side, StateIndex state) {
        std::vector<Fragment> parts = side.index;
        for (const auto& [name, colour_set] : translation_.carried_by(side.chart, state)) {
            side.scope[name] = vocabulary_.variable(side.owner, name, colour_set);
            parts.emplace_back(side.scope[name]);
        }
        return tuple_of(parts);
    }

    void leave_states(Side& side) {
        for (const StateIndex state : side.step.from) {
            add_arc("in", side.chart.place_of(state), token_for(side, state));
        }
    }

    void enter_states(Side& side) {
        for (const StateIndex state : side.step.to) {
            add_arc("out", side.chart.place_of(state), token_for(side, state));
        }
    }

    void exchange_resources(const Side& side) {
        std::map<std::size_t, int> gains;
        for (const auto& [states, gain] : {std::pair(&side.step.from, -1), {&side.step.to, 1}}) {
            for (const StateIndex state : *states) {
                for (const std::size_t resource : side.chart.states[state].uses) {
                    gains[resource] += gain;
                }
            }
        }
        for (const auto& [position, gain] : gains) {
            const Resource& resource = translation_.agents.resources[position];
            if (gain != 0 && !resource.is_preemptible) {
                add_arc(gain > 0 ? "in" : "out", resource.name.text,
                        std::abs(gain) == 1 ? "()" : fmt::format("{}`()", std::abs(gain)));
            }
        }
    }

    void add_condition(Side& side) {
        if (!side.step.is_first) {
            return;
        }
        const EdgeCondition& condition = side.edge.condition;
        if (condition.timer == EdgeCondition::Timer::Timeout) {
            priority_ = timeout_priority;
        }
        const Renaming outer = side.scope;
        if (condition.trigger) {
            receive(side);
        }
        guards_ = guards_ + tests_of(condition, side.scope);
        for (const EdgeCondition& rival : side.edge.rivals) {
            Renaming scope = outer;
            const std::vector<Fragment> tests = tests_of(rival, scope);
            guards_.push_back(tests.empty() ? "false"
                                            : "not (" + joined_by(" andalso ", tests) + ")");
        }
    }

    bool is_new_name(const Expression& argument, const Renaming& scope) const {
        return argument.kind == Expression::Kind::Name && !scope.contains(argument.name) &&
               !vocabulary_.is_constant(argument.name) &&
               argument.name.find('.') == std::string::npos;
    }

    /// Also brings the trigger's new names into the scope.
    std::vector<Fragment> tests_of(const EdgeCondition& condition, Renaming& scope) {
        std::vector<Fragment> tests;
        for (std::size_t position = 0; condition.trigger && position < received_.size();
             ++position) {
            const Expression& argument = condition.trigger->arguments.at(position);
            if (is_new_name(argument, scope)) {
                if (std::isupper(static_cast<unsigned char>(argument.name[0])) != 0) {
                    throw InputError(argument.span, "unknown constructor '" + argument.name + "'",
                                     {"a new name for a parameter begins with a small letter"});
                }
                scope[argument.name] = received_[position].text();
            } else if (argument.kind != Expression::Kind::Wildcard) {
                refuse_bare_variable(argument, scope);
                tests.push_back(received_[position] + " = " + value_of(argument, scope));
            }
        }
        for (const Expression& guard : condition.guards) {
            tests.push_back(value_of(guard, scope));
        }
        return tests;
    }

    /// Notations differ on whether that assigns or compares.
    void refuse_bare_variable(const Expression& argument, const Renaming& scope) const {
        if (argument.kind == Expression::Kind::Name && scope.contains(argument.name) &&
            stores_.contains(scope.at(argument.name))) {
            throw InputError(argument.span, "a trigger cannot name a variable",
                             {"give the parameter a new name; then compare it in the guard, or "
                              "assign it in the action"});
        }
    }

    void receive(const Side& side) {
        const Channel& channel = translation_.agents.channels[side.step.channel];
        for (const Expression& argument : side.edge.condition.trigger->arguments) {
            const std::string name =
                is_new_name(argument, side.scope)
                    ? argument.name
                    : fmt::format("{}{}", channel.name.text, received_.size() + 1);
            received_.emplace_back(
                vocabulary_.variable(side.owner, name, channel.parameters[received_.size()]));
        }
        label_ = label_ + received_;
        if (channel.kind == Channel::Kind::Queue) {
            const std::vector<Fragment> address =
                channel.address ? side.index : std::vector<Fragment>();
            const std::string rest = queue_of(channel);
            add_arc("in", channel.name.text,
                    tuple_of(address + std::vector{tuple_of(received_) + " :: " + rest}));
            add_arc("out", channel.name.text, tuple_of(address + std::vector<Fragment>{rest}));
        } else if (channel.kind == Channel::Kind::Broadcast) {
            add_arc("in", translation_.inbox_of(side.chart, channel),
                    tuple_of(side.index + received_));
            priority_ = hearing_priority;
        } else if (channel.kind == Channel::Kind::External) {
            // Each value is tried, even of a parameter that nothing else mentions.
            for (std::size_t position = 0; position < received_.size(); ++position) {
                const Name& colour_set = channel.parameters[position];
                guards_.push_back("(fn _ => true) " +
                                  Fragment(received_[position].text(), colour_set.span));
            }
        }
    }

    std::string queue_of(const Channel& channel) {
        return vocabulary_.variable(
            channel.name.text, "queue",
            vocabulary_.list_of(vocabulary_.product_of(channel.parameters)));
    }

    void act(const Side& side, const Side& receiver) {
        for (const EdgeAction& action : side.step.actions) {
            if (const auto* assignment = std::get_if<Assignment>(&action)) {
                assign(*assignment, side);
            } else {
                send(std::get<Message>(action), side, receiver);
            }
        }
    }

    void assign(const Assignment& assignment, const Side& side) {
        const auto known = side.scope.find(assignment.variable.text);
        if (known == side.scope.end() || !stores_.contains(known->second)) {
            std::vector<std::string> names = names_of(side.chart.agent.variables);
            std::ranges::move(names_of(translation_.model.shared), std::back_inserter(names));
            throw unknown_name("variable", assignment.variable, names);
        }
        Fragment value = value_of(assignment.value, side.scope);
        stores_.at(known->second).new_value = std::move(value);
        assignments_ += " val " + known->second + " = " + renamed(assignment.value, side.scope);
    }

    void send(const Message& message, const Side& side, const Side& receiver) {
        const Channel& channel = translation_.agents.channels[side.step.channel];
        std::vector<Fragment> address;
        if (message.address) {
            address = {vocabulary_.checked(value_of(*message.address, side.scope), *channel.address,
                                           channel)};
        }
        std::vector<Fragment> values;
        for (const Expression& argument : message.arguments) {
            values.push_back(value_of(argument, side.scope));
        }
        if (channel.kind == Channel::Kind::Rendezvous) {
            hand_over(channel, values);
            if (channel.address) {
                guards_.push_back(receiver.index[0] + " = " + address[0]);
            }
            return;
        }
        label_ = label_ + address + values;
        if (channel.kind == Channel::Kind::Broadcast) {
            return broadcast(side, values);
        }
        const std::string queue = queue_of(channel);
        guards_.push_back("List.length " + queue + " < " + renamed(*channel.capacity));
        add_arc("in", channel.name.text, tuple_of(address + std::vector<Fragment>{queue}));
        add_arc("out", channel.name.text,
                tuple_of(address + std::vector{queue + " @ [" + tuple_of(values) + "]"}));
    }

    /// The equations come first, so that they bind and the receiver's tests compare.
    void hand_over(const Channel& channel, const std::vector<Fragment>& values) {
        std::vector<Fragment> equations;
        for (std::size_t position = 0; position < values.size(); ++position) {
            equations.push_back(
                received_[position] + " = " +
                vocabulary_.checked(values[position], channel.parameters[position], channel));
        }
        guards_ = equations + guards_;
    }

    void broadcast(const Side& side, const std::vector<Fragment>& values) {
        const Channel& channel = translation_.agents.channels[side.step.channel];
        for (const Chart& listener : translation_.agents.charts) {
            const bool is_own = &listener == &side.chart;
            if (!translation_.listens(listener, side.step.channel) ||
                (is_own && side.index.empty())) {
                continue;
            }
            Fragment tokens = "1`" + tuple_of(values);
            if (listener.agent.index) {
                Fragment all = "(" + listener.agent.index->colour_set.text + ".all ())";
                if (is_own) {
                    all = "(List.filter (fn each' => each' <> " + side.index[0] + ") " + all + ")";
                }
                tokens = "List.map (fn each' => " +
                         tuple_of(std::vector<Fragment>{"each'"} + values) + ") " + all;
            }
            add_arc("out", translation_.inbox_of(listener, channel), tokens);
        }
    }

    Fragment text() {
        for (const auto& [variable, store] : stores_) {
            if (store.is_read || store.new_value) {
                add_arc(store.new_value ? "in" : "read", store.place,
                        tuple_of(store.index + std::vector<Fragment>{variable}));
            }
            if (store.new_value) {
                add_arc("out", store.place,
                        "1`" + tuple_of(store.index + std::vector{*store.new_value}));
            }
        }
        Fragment result = guards_.empty() ? Fragment() : " [" + joined_by(", ", guards_) + "]";
        result += "\n  label " + tuple_of(label_);
        result += priority_ ? fmt::format("\n  priority {}", *priority_) : "";
        return result + inputs_ + outputs_ + ";\n";
    }

    Translation& translation_;
    Vocabulary& vocabulary_;
    /// By the variable of the net.
    std::map<std::string, Store> stores_;
    /// Such as " val x = 1 val y = x".
    Fragment assignments_;
    std::vector<Fragment> received_;
    std::vector<Fragment> guards_;
    /// The indices, the address of a queue, and the message.
    std::vector<Fragment> label_;
    std::optional<int> priority_;
    Fragment inputs_;
    Fragment outputs_;
};

} // namespace

Name Translation::colours_with_index(const Chart& chart, std::vector<Name> parts) {
    if (chart.agent.index) {
        parts.insert(parts.begin(), chart.agent.index->colour_set);
    }
    return vocabulary.product_of(parts);
}

std::vector<CarriedParameter> Translation::carried_by(const Chart& chart, StateIndex state) const {
    std::vector<CarriedParameter> carried = chart.states[state].carried;
    std::erase_if(carried, [&](const CarriedParameter& parameter) {
        return vocabulary.is_constant(parameter.name) ||
               (chart.agent.index && chart.agent.index->name.text == parameter.name);
    });
    return carried;
}

std::string Translation::inbox_of(const Chart& chart, const Channel& channel) const {
    return channel.name.text + " to " + chart.agent.name.text;
}

bool Translation::listens(const Chart& chart, std::size_t channel) const {
    return std::ranges::any_of(chart.steps, [&](const ChartStep& step) {
        return step.role == ChartStep::Role::Receives && step.channel == channel;
    });
}

Fragment transition_for(const std::string& name, std::vector<Participant>& participants,
                        Translation& translation) {
    return StepWriter(translation).write(name, participants);
}

Fragment miss_for(const std::string& name, const Chart& chart, const Channel& channel,
                  Translation& translation) {
    const std::string token = translation.vocabulary.variable(
        chart.agent.name.text, "missed", translation.colours_with_index(chart, channel.parameters));
    return Fragment::anchor(channel.name.span) +
           fmt::format("\ntransition {0}\n  label {1}\n  priority {2}\n  in {3} : {1};\n",
                       quoted_name(name), token, missing_priority,
                       quoted_name(translation.inbox_of(chart, channel)));
}

} // namespace tinct
