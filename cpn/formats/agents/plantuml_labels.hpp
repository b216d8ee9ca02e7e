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

/// What the descriptions of a state say that it does. Prose is passed over.
struct UmlBehaviour {
    std::vector<UmlAction> entry;
    std::vector<UmlAction> exit;
    std::vector<std::pair<Span, UmlLabel>> transitions;

    bool is_empty() const { return entry.empty() && exit.empty() && transitions.empty(); }
};

UmlBehaviour read_uml_descriptions(const std::vector<Span>& descriptions);

} // namespace tinct
