#pragma once

// Labels of the form `trigger [guard] / action`, with expressions as in C or as in CPN ML.

#include "cpn/agents/model.hpp"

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
    std::optional<Expression> value;
};

using UmlAction = std::variant<UmlAssignment, UmlEvent>;

struct UmlLabel {
    /// Any one of them will do.
    std::vector<UmlEvent> triggers = {};
    bool has_timer = false;
    bool is_else = false;
    /// Empty if there is no guard. The expression is absent if the guard is prose.
    Span guard_text = {};
    std::optional<Expression> guard = {};
    std::vector<UmlAction> actions = {};
    std::string text = {};
};

UmlLabel read_uml_label(const Span& span);

} // namespace tinct
