#include "cpn/formats/agents/plantuml_reader.hpp"

#include "cpn/agents/vocabulary.hpp"
#include "cpn/formats/agents/plantuml_hierarchy.hpp"
#include "cpn/formats/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace tinct {
namespace {

Expression literal_for(const char* text, const Span& origin) {
    return parse_expression(Fragment(text, origin).to_source(origin.source->file));
}

/// The agents of one diagram, and the variables that they have in common.
struct UmlSystem {
    std::vector<FlatMachine> machines;
    /// Only those whose every value can be computed.
    std::map<std::string, AgentVariable> variables = {};
};

template <typename Visitor>
void visit_assignments(const UmlSystem& system, const Visitor& visit) {
    for (const FlatMachine& machine : system.machines) {
        for (const FlatArrow& arrow : machine.arrows) {
            for (const UmlAction& action : arrow.label.actions) {
                if (const auto* assignment = std::get_if<UmlAssignment>(&action)) {
                    visit(*assignment, arrow.label);
                }
            }
        }
    }
}

class UmlImporter {
public:
    UmlImporter(AgentModel& model, Net& net) : model_(model), net_(net), known_(constants_of(net)) {
        known_.insert({"not", "div", "mod", "+", "-", "*", "~", "=", "<>", "<", "<=", ">", ">="});
        for (const AgentVariable& variable : model.shared) {
            known_.insert(variable.name.text);
        }
        for (const Channel& channel : model.channels) {
            declared_channels_.insert(channel.name.text);
        }
    }

    void add(std::vector<UmlSystem> systems) {
        for (const UmlSystem& system : systems) {
            std::ranges::for_each(system.machines,
                                  [&](const FlatMachine& one) { note_events(one); });
        }
        add_channels();
        for (UmlSystem& system : systems) {
            find_variables(system);
            for (const FlatMachine& machine : system.machines) {
                add_agent(machine, system);
            }
            for (const auto& [name, variable] : system.variables) {
                (system.machines.size() == 1 ? model_.agents.back().variables : model_.shared)
                    .push_back(variable);
            }
        }
    }

private:
    struct Parties {
        Name name;
        std::set<std::string> senders = {};
        std::set<std::string> receivers = {};
        std::vector<UmlEvent> addressed = {};
    };

    Parties& parties_to(const Name& event) {
        return events_.try_emplace(event.text, Parties{event}).first->second;
    }

    void note_events(const FlatMachine& machine) {
        for (const FlatArrow& arrow : machine.arrows) {
            for (const UmlEvent& trigger : arrow.label.triggers) {
                parties_to(trigger.name).receivers.insert(machine.name.text);
            }
            for (const UmlAction& action : arrow.label.actions) {
                if (const auto* event = std::get_if<UmlEvent>(&action)) {
                    parties_to(event->name).senders.insert(machine.name.text);
                    parties_to(event->name).addressed.push_back(*event);
                }
            }
        }
    }

    void add_channels() {
        std::map<std::string, std::string> spellings;
        for (const auto& [name, parties] : events_) {
            if (const auto [other, is_new] = spellings.emplace(in_lower_case(name), name);
                !is_new) {
                net_.warnings.push_back(
                    {parties.name.span,
                     fmt::format("this event is not the same as '{}'", other->second),
                     {},
                     Severity::Warning});
            }
            for (const UmlEvent& event : parties.addressed) {
                if (parties.receivers.size() > 1 && parties.receivers.contains(event.object)) {
                    throw InputError(event.name.span,
                                     "several agents receive '" + name +
                                         "', and sending it to one of them is not supported",
                                     {"give each its own event"});
                }
            }
            if (declared_channels_.contains(name)) {
                continue;
            }
            Channel& channel = model_.channels.emplace_back(Channel{parties.name});
            if (parties.senders.empty() || parties.receivers.empty()) {
                channel.kind = Channel::Kind::External;
            } else if (parties.senders.size() == 1 && parties.senders == parties.receivers) {
                channel.kind = Channel::Kind::Queue; // An agent cannot meet itself.
                channel.capacity = literal_for("1", parties.name.span);
            }
        }
    }

    bool can_compute(const std::optional<Expression>& expression, const UmlLabel& label,
                     const UmlSystem& system) const {
        // A parameter hides a variable, and has a value only if its channel is declared.
        std::map<std::string, bool> parameters;
        for (const UmlEvent& trigger : label.triggers) {
            for (const std::optional<Expression>& argument : trigger.arguments) {
                if (argument) {
                    parameters[argument->name] = declared_channels_.contains(trigger.name.text);
                }
            }
        }
        const auto has_value = [&](const std::string& name) {
            return parameters.contains(name)
                       ? parameters.at(name)
                       : known_.contains(name) || system.variables.contains(name);
        };
        return expression && std::ranges::all_of(names_in(*expression), has_value);
    }

    static bool is_truth(const Expression& value, const UmlSystem& system) {
        static const std::set<std::string> signs{"true", "false", "not", "=", "<>",
                                                 "<",    "<=",    ">",   ">="};
        const auto is_logical = [&](const std::string& name) {
            const auto variable = system.variables.find(name);
            return signs.contains(name) || (variable != system.variables.end() &&
                                            variable->second.colour_set.text == "bool");
        };
        return std::ranges::any_of(names_in(value), is_logical);
    }

    /// A variable is an int that starts at 0, or a bool that starts false.
    void find_variables(UmlSystem& system) const {
        visit_assignments(system, [&](const UmlAssignment& assignment, const UmlLabel& /*label*/) {
            const Name& name = assignment.variable;
            if (!known_.contains(name.text)) {
                system.variables.try_emplace(
                    name.text,
                    AgentVariable{name, {"int", name.span}, literal_for("0", name.span)});
            }
        });
        for (bool has_changed = true; std::exchange(has_changed, false);) {
            visit_assignments(system, [&](const UmlAssignment& assignment, const UmlLabel& label) {
                const auto found = system.variables.find(assignment.variable.text);
                if (found == system.variables.end()) {
                    return;
                }
                if (!can_compute(assignment.value, label, system) ||
                    has_other_literals(*assignment.value)) {
                    system.variables.erase(found);
                    has_changed = true;
                } else if (found->second.colour_set.text == "int" &&
                           is_truth(*assignment.value, system)) {
                    found->second.colour_set.text = "bool";
                    found->second.initial = literal_for("false", assignment.variable.span);
                    has_changed = true;
                }
            });
        }
    }

    static bool has_other_literals(const Expression& value) {
        bool found = false;
        visit_all(value, [&](const Expression& part) {
            found = found || (part.kind == Expression::Kind::Constant && !part.constant.is_int());
        });
        return found;
    }

    void add_agent(const FlatMachine& machine, const UmlSystem& system) {
        Agent agent{machine.name, {}, {}, machine.states};
        for (const FlatArrow& arrow : machine.arrows) {
            Edge edge{arrow.span, arrow.from, arrow.to, condition_of(arrow.label, system)};
            edge.text = arrow.label.text;
            for (const UmlLabel& rival : rivals_of(arrow, machine)) {
                // What may go either way rules nothing out.
                if (rival.guard_text.text().empty() || can_compute(rival.guard, rival, system)) {
                    edge.rivals.push_back(condition_of(rival, system));
                }
            }
            for (const UmlAction& action : arrow.label.actions) {
                add_action(action, system, edge);
            }
            agent.edges.push_back(std::move(edge));
        }
        model_.agents.push_back(std::move(agent));
    }

    static std::vector<UmlLabel> rivals_of(const FlatArrow& arrow, const FlatMachine& machine) {
        const auto trigger_of = [](const FlatArrow& one) {
            const std::vector<UmlEvent>& triggers = one.label.triggers;
            return std::tuple(one.from[0].text, one.label.has_timer,
                              triggers.empty() ? "" : triggers[0].name.text);
        };
        std::vector<UmlLabel> rivals = arrow.rivals;
        for (const FlatArrow& other : machine.arrows) {
            if (arrow.label.is_else && !other.label.guard_text.text().empty() &&
                trigger_of(other) == trigger_of(arrow)) {
                rivals.push_back(other.label);
            }
        }
        return rivals;
    }

    EdgeCondition condition_of(const UmlLabel& label, const UmlSystem& system) {
        EdgeCondition condition{label.has_timer ? EdgeCondition::Timer::After
                                                : EdgeCondition::Timer::None};
        if (!label.triggers.empty()) {
            condition.trigger = message_for(label.triggers[0]);
        }
        if (can_compute(label.guard, label, system)) {
            condition.guards = {*label.guard};
        } else if (!label.guard_text.text().empty()) {
            net_.warnings.push_back(
                {label.guard_text,
                 "this guard cannot be computed, so it is taken as possibly true",
                 {},
                 Severity::Warning});
        }
        return condition;
    }

    /// Only a declared channel says what its parameters are.
    Message message_for(const UmlEvent& event) const {
        Message message{event.name};
        for (const std::optional<Expression>& argument : event.arguments) {
            if (!declared_channels_.contains(event.name.text)) {
                break;
            }
            if (!argument) {
                throw InputError(event.name.span, "an argument of this event is no expression");
            }
            message.arguments.push_back(*argument);
        }
        return message;
    }

    void add_action(const UmlAction& action, const UmlSystem& system, Edge& edge) const {
        if (const auto* event = std::get_if<UmlEvent>(&action)) {
            edge.actions.emplace_back(message_for(*event));
            return;
        }
        const auto& [variable, value] = std::get<UmlAssignment>(action);
        if (known_.contains(variable.text) && !value) {
            throw InputError(variable.span, "the value for this variable is no expression");
        }
        if (known_.contains(variable.text) || system.variables.contains(variable.text)) {
            edge.actions.emplace_back(Assignment{variable, *value});
        }
    }

    AgentModel& model_;
    Net& net_;
    /// Operators, and what the net declares.
    std::set<std::string> known_;
    std::set<std::string> declared_channels_;
    std::map<std::string, Parties> events_;
};

} // namespace

void add_plantuml(const std::vector<SourcePointer>& sources, AgentModel& model, Net& net) {
    std::vector<UmlSystem> systems;
    for (const SourcePointer& source : sources) {
        for (const UmlDiagram& diagram : parse_plantuml(source)) {
            systems.push_back({flat_machines(diagram)});
        }
    }
    UmlImporter(model, net).add(std::move(systems));
}

} // namespace tinct
