#pragma once

// Events and assignments, as labels and descriptions write them.

#include "cpn/formats/agents/plantuml/text.hpp"

#include <variant>

namespace tinct {

/// An event as a trigger or an action names it.
struct UmlEvent {
    Name name;
    /// The B of `B.event`.
    std::string object = {};
    /// Each is absent if it is no expression.
    std::vector<std::optional<Expression>> arguments = {};
};

struct UmlAssignment {
    Name variable;
    /// It is absent if it cannot be read.
    std::optional<Expression> value;
};

using UmlAction = std::variant<UmlAssignment, UmlEvent>;

UmlEvent read_uml_event(const Span& text);

/// Whether the text has the form `x = e`, `x := e`, `x += e` or `x++`, or one like them.
bool is_uml_assignment(const Span& text);

/// Semicolons, commas and line breaks separate them. What is no assignment is an event.
std::vector<UmlAction> read_uml_actions(const Span& text);

} // namespace tinct
