#include "cpn/formats/agents/plantuml_reader.hpp"

#include "cpn/agents/vocabulary.hpp"
#include "cpn/formats/agents/plantuml/agent_regions.hpp"
#include "cpn/formats/agents/plantuml/channels.hpp"
#include "cpn/formats/agents/plantuml/diagram_builder.hpp"
#include "cpn/formats/agents/plantuml/history.hpp"
#include "cpn/formats/agents/plantuml/model_warnings.hpp"
#include "cpn/formats/agents/plantuml/pseudostates.hpp"
#include "cpn/formats/common/names.hpp"

#include <algorithm>
#include <filesystem>

namespace tinct {
namespace {

/// The agents of one diagram, which have their variables in common.
struct UmlSystem {
    UmlDiagram diagram;
    std::vector<FlatMachine> machines = {};
};

UmlSystem system_of(const UmlSyntax& syntax, Warnings& warnings) {
    UmlSystem system{build_diagram(syntax, warnings)};
    UmlDiagram& diagram = system.diagram;
    collapse_listings(diagram, warnings);
    const std::vector<AgentRegion> agents = agent_regions(diagram);
    add_missing_starts(diagram);
    separate_labels_of_bars(diagram);
    replace_history(diagram);
    for (const auto& [name, region] : agents) {
        system.machines.push_back(flatten_region(diagram, region, name, warnings));
    }
    return system;
}

void add_systems(const SourcePointer& source, Net& net, std::vector<UmlSystem>& systems) {
    const std::string stem = std::filesystem::path(source->file).stem().string();
    std::size_t number = 0;
    for (const UmlText& text : preprocess_plantuml(source, net)) {
        UmlSyntax syntax = parse_plantuml(text, net.warnings);
        const std::string fallback = ++number == 1 ? stem : stem + std::to_string(number);
        syntax.name.text = plain_name(syntax.name.text.empty() ? fallback : syntax.name.text);
        systems.push_back(system_of(syntax, net.warnings));
        if (!text.is_closed) {
            throw InputError(text.heading, "there is no @enduml");
        }
    }
}

/// Writes the machines of one diagram as agents.
class UmlAgentWriter {
public:
    UmlAgentWriter(const UmlVariables& variables, const NetDeclarations& declared,
                   Warnings& warnings)
        : variables_(variables), declared_(declared), warnings_(warnings) {}

    Agent agent_for(const FlatMachine& machine) const {
        Agent agent{machine.name, {}, {}, machine.states};
        for (AgentState& state : agent.states) {
            avoid_variables(state.name);
        }
        for (const FlatArrow& arrow : machine.arrows) {
            agent.edges.push_back(edge_for(arrow));
        }
        return agent;
    }

private:
    /// States and variables both become places.
    void avoid_variables(Name& state) const {
        state.text += variables_.contains(state.text) ? "_state" : "";
    }

    Edge edge_for(const FlatArrow& arrow) const {
        Edge edge{arrow.span, arrow.from, arrow.to, condition_of(arrow.label)};
        edge.text = arrow.label.text;
        for (std::vector<Name>* states : {&edge.from, &edge.to}) {
            std::ranges::for_each(*states, [&](Name& state) { avoid_variables(state); });
        }
        for (const UmlLabel& rival : arrow.rivals) {
            // What may go either way rules nothing out.
            if (rival.guard_text.text().empty() || variables_.guard_of(rival)) {
                edge.rivals.push_back(condition_of(rival));
            }
        }
        for (const UmlAction& action : arrow.label.actions) {
            if (const auto* event = std::get_if<UmlEvent>(&action)) {
                edge.actions.emplace_back(message_for(*event));
            } else {
                add_assignment(std::get<UmlAssignment>(action), arrow.label, edge);
            }
        }
        return edge;
    }

    EdgeCondition condition_of(const UmlLabel& label) const {
        EdgeCondition condition{label.has_timer ? EdgeCondition::Timer::After
                                                : EdgeCondition::Timer::None};
        if (!label.triggers.empty()) {
            condition.trigger = message_for(label.triggers[0]);
        }
        if (std::optional<Expression> guard = variables_.guard_of(label)) {
            condition.guards.push_back(std::move(*guard));
        } else if (!label.guard_text.text().empty()) {
            warn(warnings_, label.guard_text,
                 "this guard cannot be computed, so it is taken as possibly true");
        }
        return condition;
    }

    /// Only a declared channel says what its parameters are.
    Message message_for(const UmlEvent& event) const {
        Message message{event.name};
        if (!declared_.channels.contains(event.name.text)) {
            return message;
        }
        for (const std::optional<Expression>& argument : event.arguments) {
            if (!argument) {
                throw InputError(event.name.span, "an argument of this event is no expression");
            }
            message.arguments.push_back(*argument);
        }
        return message;
    }

    /// A variable that cannot be computed is left out, and each guard that reads it has a warning.
    void add_assignment(const UmlAssignment& assignment, const UmlLabel& label, Edge& edge) const {
        const auto& [variable, value] = assignment;
        if (variables_.contains(variable.text)) {
            edge.actions.emplace_back(
                Assignment{variable, *variables_.value_of(assignment, label)});
        } else if (declared_.values.contains(variable.text)) {
            if (!value) {
                throw InputError(variable.span, "the value for this variable is no expression");
            }
            edge.actions.emplace_back(Assignment{variable, *value});
        }
    }

    const UmlVariables& variables_;
    const NetDeclarations& declared_;
    Warnings& warnings_;
};

class UmlImporter {
public:
    UmlImporter(AgentModel& model, Net& net)
        : model_(model), warnings_(net.warnings), declared_{constants_of(net), {}},
          has_other_agents_(!model.agents.empty()) {
        for (const AgentVariable& variable : model.shared) {
            declared_.values.insert(variable.name.text);
        }
        for (const Channel& channel : model.channels) {
            declared_.channels.insert(channel.name.text);
        }
    }

    void add(const std::vector<UmlSystem>& systems) {
        std::vector<const FlatMachine*> machines;
        for (const UmlSystem& system : systems) {
            for (const FlatMachine& machine : system.machines) {
                machines.push_back(&machine);
            }
        }
        channels_ = channels_for(machines, declared_.channels, warnings_);
        for (const UmlSystem& system : systems) {
            add_agents_of(system);
        }
        std::ranges::move(channels_, std::back_inserter(model_.channels));
    }

private:
    void add_agents_of(const UmlSystem& system) {
        const UmlVariables variables(system.machines, declared_);
        const UmlAgentWriter writer(variables, declared_, warnings_);
        std::vector<Agent> agents;
        for (const FlatMachine& machine : system.machines) {
            agents.push_back(writer.agent_for(machine));
        }
        warn_of_common_triggers(system.diagram, declared_, warnings_);
        warn_of_variables(system.diagram, system.machines, variables, warnings_);
        const std::vector<AgentVariable> declarations = variables.declarations();
        const bool are_shared = agents.size() != 1;
        check_reachability(agents, are_shared && has_other_agents_ ? std::vector<AgentVariable>()
                                                                   : declarations);
        std::ranges::copy(declarations,
                          std::back_inserter(are_shared ? model_.shared : agents[0].variables));
        std::ranges::move(agents, std::back_inserter(model_.agents));
    }

    void check_reachability(const std::vector<Agent>& agents,
                            const std::vector<AgentVariable>& private_variables) {
        UmlReachability reachable = find_reachable(agents, private_variables, own_events());
        while (hand_unsent_events_to_environment(reachable)) {
            reachable = find_reachable(agents, private_variables, own_events());
        }
        warn_of_unreachable(agents, reachable, warnings_);
    }

    /// Those that an agent sends to itself, and that no other agent can send.
    std::set<std::string> own_events() const {
        std::set<std::string> events;
        for (const Channel& channel : channels_) {
            if (channel.kind == Channel::Kind::Queue && !has_other_agents_) {
                events.insert(channel.name.text);
            }
        }
        return events;
    }

    /// In "open / open()" the action is a call with the trigger's name, and no message for it.
    bool hand_unsent_events_to_environment(const UmlReachability& reachable) {
        bool has_changed = false;
        for (const Edge* edge : reachable.blocked) {
            const std::optional<Message>& trigger = edge->condition.trigger;
            if (!trigger || !reachable.unsent.contains(trigger->channel.text)) {
                continue;
            }
            Channel& channel = *std::ranges::find_if(channels_, [&](const Channel& candidate) {
                return candidate.name.text == trigger->channel.text;
            });
            channel = {channel.name, Channel::Kind::External};
            warn(warnings_, trigger->channel.span,
                 "the agent cannot send this event to itself before it waits for it, so it is "
                 "taken as the environment's");
            has_changed = true;
        }
        return has_changed;
    }

    AgentModel& model_;
    Warnings& warnings_;
    NetDeclarations declared_;
    /// Those of the importing net, which may use the diagrams' shared variables and events.
    bool has_other_agents_;
    /// For the events that the net does not declare.
    std::vector<Channel> channels_;
};

} // namespace

void add_plantuml(const std::vector<SourcePointer>& sources, AgentModel& model, Net& net) {
    std::vector<UmlSystem> systems;
    for (const SourcePointer& source : sources) {
        add_systems(source, net, systems);
    }
    UmlImporter(model, net).add(systems);
}

} // namespace tinct
