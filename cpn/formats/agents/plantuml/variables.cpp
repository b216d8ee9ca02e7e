#include "cpn/formats/agents/plantuml/variables.hpp"

#include "cpn/formats/agents/plantuml/expressions.hpp"

#include <algorithm>
#include <utility>

namespace tinct {
namespace {

/// Hands each assignment to the step, again and again until the step says that nothing changed.
void settle(const std::vector<FlatMachine>& machines,
            const std::function<bool(const UmlAssignment&, const UmlLabel&)>& step) {
    for (bool has_changed = true; std::exchange(has_changed, false);) {
        for_each_action(machines, [&](const UmlAction& action, const UmlLabel& label) {
            const auto* assignment = std::get_if<UmlAssignment>(&action);
            if (assignment != nullptr && step(*assignment, label)) {
                has_changed = true;
            }
        });
    }
}

/// After "n = 0", only a call such as "increment(n)" can give a guard on n any purpose.
std::set<std::string> changed_by_calls(const std::vector<FlatMachine>& machines,
                                       const NetDeclarations& declared) {
    std::set<std::string> passed;
    std::set<std::string> assigned;
    for_each_action(machines, [&](const UmlAction& action, const UmlLabel& /*label*/) {
        if (const auto* assignment = std::get_if<UmlAssignment>(&action)) {
            if (!assignment->value || assignment->value->span.text() != "0") {
                assigned.insert(assignment->variable.text);
            }
            return;
        }
        const auto& call = std::get<UmlEvent>(action);
        for (const std::optional<Expression>& argument : call.arguments) {
            if (argument && !declared.channels.contains(call.name.text)) {
                passed.insert(argument->name);
            }
        }
    });
    std::erase_if(passed, [&](const std::string& name) { return assigned.contains(name); });
    return passed;
}

} // namespace

UmlVariables::UmlVariables(const std::vector<FlatMachine>& machines,
                           const NetDeclarations& declared)
    : declared_(declared) {
    const std::set<std::string> unknown = changed_by_calls(machines, declared);
    settle(machines, [&](const UmlAssignment& assignment, const UmlLabel& /*label*/) {
        const Name& name = assignment.variable;
        return !declared.values.contains(name.text) && !unknown.contains(name.text) &&
               variables_.try_emplace(name.text, Variable{name}).second;
    });
    settle(machines, [&](const UmlAssignment& assignment, const UmlLabel& label) {
        const auto found = variables_.find(assignment.variable.text);
        const bool is_truth = found != variables_.end() && assignment.value &&
                              uml_type_of(*assignment.value, scope_of(label)) == UmlType::Bool;
        return is_truth && std::exchange(found->second.type, UmlType::Bool) != UmlType::Bool;
    });
    settle(machines, [&](const UmlAssignment& assignment, const UmlLabel& label) {
        const std::string& name = assignment.variable.text;
        return contains(name) && !value_of(assignment, label) && variables_.erase(name) > 0;
    });
}

std::vector<AgentVariable> UmlVariables::declarations() const {
    std::vector<AgentVariable> declarations;
    for (const auto& [text, variable] : variables_) {
        const bool is_truth = variable.type == UmlType::Bool;
        const Span& span = variable.name.span;
        declarations.push_back({variable.name,
                                {is_truth ? "bool" : "int", span},
                                *read_uml_expression(span_of(is_truth ? "false" : "0", span))});
    }
    return declarations;
}

std::optional<Expression> UmlVariables::guard_of(const UmlLabel& label) const {
    return label.guard ? converted_to(UmlType::Bool, *label.guard, scope_of(label)) : std::nullopt;
}

std::optional<Expression> UmlVariables::value_of(const UmlAssignment& assignment,
                                                 const UmlLabel& label) const {
    const UmlType type = variables_.at(assignment.variable.text).type;
    return assignment.value ? converted_to(type, *assignment.value, scope_of(label)) : std::nullopt;
}

UmlScope UmlVariables::scope_of(const UmlLabel& label) const {
    return [this, &label](const std::string& name) -> std::optional<UmlType> {
        const auto has_the_name = [&](const std::optional<Expression>& argument) {
            return argument && argument->name == name;
        };
        // A parameter hides a variable, and has a value only if its channel is declared.
        for (const UmlEvent& trigger : label.triggers) {
            if (std::ranges::any_of(trigger.arguments, has_the_name)) {
                return declared_.channels.contains(trigger.name.text)
                           ? std::optional(UmlType::Declared)
                           : std::nullopt;
            }
        }
        if (name == "true" || name == "false") {
            return UmlType::Bool;
        }
        if (contains(name)) {
            return variables_.at(name).type;
        }
        return declared_.values.contains(name) && name != "nil" ? std::optional(UmlType::Declared)
                                                                : std::nullopt;
    };
}

} // namespace tinct
