#include "cpn/formats/agents/plantuml/model_warnings.hpp"

#include "cpn/agents/chart.hpp"
#include "cpn/formats/agents/plantuml/expressions.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

std::string how_to_initialise(const std::string& variable) {
    return fmt::format("give it a value on the first arrow, as in: [*] --> Idle : / {} = 3",
                       variable);
}

void warn_of_unreached_states(const Agent& agent, const std::set<std::string>& reached,
                              Warnings& warnings) {
    constexpr std::size_t most_named = 20;
    std::vector<Name> unreached;
    for (const AgentState& state : agent.states) {
        if (!reached.contains(state.name.text)) {
            unreached.push_back(state.name);
        }
    }
    if (unreached.empty()) {
        return;
    }
    std::string names = unreached[0].text;
    for (std::size_t position = 1; position < std::min(unreached.size(), most_named); ++position) {
        names += ", " + unreached[position].text;
    }
    if (unreached.size() > most_named) {
        names += fmt::format(" and {} more", unreached.size() - most_named);
    }
    warn(warnings, unreached[0].span,
         fmt::format("{} never reaches the state{} {}", agent.name.text,
                     unreached.size() == 1 ? "" : "s", names));
}

bool counts_down(const UmlAssignment& assignment) {
    const auto [symbol, operands] = operation_in(*assignment.value);
    return symbol == "-" && operands[0]->name == assignment.variable.text;
}

void warn_of_prose(const UmlEvent& action, const UmlVariables& variables, Warnings& warnings) {
    const std::vector<Span> words = words_of(action.name.span);
    for (const Span& word : words) {
        if (words.size() > 1 && variables.contains(std::string(word.text()))) {
            warn(warnings, action.name.span,
                 fmt::format("this action is no assignment, so it leaves '{}' as it is",
                             word.text()));
        }
    }
}

} // namespace

void warn_of_unreachable(std::span<const Agent> agents, const UmlReachability& reachable,
                         Warnings& warnings) {
    std::set<std::string> unreported = reachable.unchanged;
    for (const Edge* edge : reachable.blocked) {
        for (const Expression& guard : edge->condition.guards) {
            for (const std::string& name : names_in(guard)) {
                if (unreported.erase(name) > 0) {
                    warn(warnings, guard.span,
                         fmt::format("this guard never holds: '{}' starts at 0 or false, and no "
                                     "transition that can occur changes it",
                                     name),
                         {how_to_initialise(name)});
                }
            }
        }
    }
    for (std::size_t agent = 0; agent < agents.size(); ++agent) {
        warn_of_unreached_states(agents[agent], reachable.states[agent], warnings);
    }
}

void warn_of_variables(const UmlDiagram& diagram, const std::vector<FlatMachine>& machines,
                       const UmlVariables& variables, Warnings& warnings) {
    std::set<std::string> set_or_raised;
    for_each_action(machines, [&](const UmlAction& action, const UmlLabel& /*label*/) {
        const auto* assignment = std::get_if<UmlAssignment>(&action);
        if (assignment == nullptr) {
            warn_of_prose(std::get<UmlEvent>(action), variables, warnings);
        } else if (assignment->value && !counts_down(*assignment)) {
            set_or_raised.insert(assignment->variable.text);
        }
    });
    for (const AgentVariable& variable : variables.declarations()) {
        if (const Name& name = variable.name; !set_or_raised.contains(name.text)) {
            warn(warnings, name.span,
                 fmt::format("'{}' is counted down but never set, so it starts at 0", name.text),
                 {how_to_initialise(name.text)});
        }
    }
    for (const UmlState& state : diagram.states) {
        for (const Name& name : state.behaviour.stray_assignments) {
            if (variables.contains(name.text)) {
                warn(warnings, name.span,
                     fmt::format("this is a description, so it leaves '{}' as it is", name.text),
                     {"an assignment follows 'entry /', 'exit /' or a trigger and '/'"});
            }
        }
    }
}

void warn_of_common_triggers(const UmlDiagram& diagram, const NetDeclarations& declared,
                             Warnings& warnings) {
    // By the composite state and the event.
    std::map<std::pair<std::size_t, std::string>, std::size_t> first_regions;
    std::set<std::string> settled = declared.channels;
    for (const UmlArrow& arrow : diagram.arrows) {
        for (const std::size_t state : diagram.ancestry(arrow.from)) {
            const std::size_t region = diagram.states[state].region;
            for (const UmlEvent& trigger : arrow.label.triggers) {
                const std::pair key(diagram.parent_of(state), trigger.name.text);
                if (first_regions.emplace(key, region).first->second != region &&
                    settled.insert(trigger.name.text).second) {
                    warn(warnings, trigger.name.span,
                         "several regions wait for this event; unlike in UML, it moves only one "
                         "of them each time");
                }
            }
        }
    }
}

} // namespace tinct
