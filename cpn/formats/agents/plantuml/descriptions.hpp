#pragma once

#include "cpn/formats/agents/plantuml/labels.hpp"

namespace tinct {

/// What the descriptions of a state say that it does.
struct UmlBehaviour {
    std::vector<UmlAction> entry = {};
    std::vector<UmlAction> exit = {};
    /// Internal ones, which do not leave the state.
    std::vector<std::pair<Span, UmlLabel>> transitions = {};
    /// The variables of assignments that belong to none of these, and so never happen.
    std::vector<Name> stray_assignments = {};

    bool is_empty() const { return entry.empty() && exit.empty() && transitions.empty(); }
};

/// Each is the text of a line "State : text". Prose is passed over.
UmlBehaviour read_uml_descriptions(const std::vector<Span>& descriptions, Warnings& warnings);

} // namespace tinct
