#pragma once

#include "cpn/net/configuration.hpp"
#include "cpn/prepare/inscription.hpp"

namespace tinct {

/// What the stages of `prepare` share. Each records its errors and carries on.
struct Preparation {
    const Net& net;
    Configuration configuration;
    Environment environment = {};
    DiagnosticList diagnostics = {};
    PreparedNet result = {};
    std::unordered_map<std::string, PlaceId> place_ids = {};
    /// By place. One with a `failure` could not be resolved.
    std::vector<DeclaredColourSet> place_colours = {};
    /// By prepared transition: its variables, as `Meaning::index` numbers them.
    std::vector<std::vector<std::uint32_t>> transition_inputs = {};
};

void prepare_declarations(Preparation& preparation);
void prepare_places(Preparation& preparation);
void prepare_transitions(Preparation& preparation);
/// `final` and the goals.
void prepare_predicates(Preparation& preparation);

} // namespace tinct
