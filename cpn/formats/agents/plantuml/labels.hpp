#pragma once

// Labels of the form `trigger [guard] / action`. To PlantUML a label is just text, so people also
// write other forms, and those are read with a warning.

#include "cpn/formats/agents/plantuml/actions.hpp"

namespace tinct {

struct UmlLabel {
    /// Any one of them will do, and so will the timer.
    std::vector<UmlEvent> triggers = {};
    bool has_timer = false;
    /// It is taken when its guard becomes true, as in `when(c)`, and waits for no completion.
    bool is_change_event = false;
    bool is_else = false;
    /// Empty if there is no guard. The expression is absent if the guard is prose.
    Span guard_text = {};
    std::optional<Expression> guard = {};
    std::vector<UmlAction> actions = {};
    std::string text = {};
};

/// One for each transition that the text stands for, so at least one.
/// `is_initial` says that the arrow comes from `[*]`, where "n = 3" can only be an assignment.
std::vector<UmlLabel> read_uml_labels(const Span& text, Warnings& warnings,
                                      bool is_initial = false);

/// Such as "after(5)", "after 5 s" or "at(noon)".
bool is_uml_timer(const Span& trigger);

} // namespace tinct
