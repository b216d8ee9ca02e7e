#pragma once

#include "cpn/agents/agent_structure.hpp"

namespace tinct {

/// A state on a path.
struct Stay {
    StateIndex state;
    /// The resources that are held there, and those that are new there. None can be pre-empted.
    std::vector<std::size_t> held;
    std::vector<std::size_t> acquired;
    double time;
};

/// A way through an actor's states, up to one that it cannot leave or has been in before.
struct ControlPath {
    ActorId actor;
    std::string name;
    /// Without the initial state.
    std::vector<Stay> stays;
    /// Whether the actor cannot leave the last state.
    bool ends_for_good = false;
};

/// The machine requirement table of Mani, Garousi and Far.
struct RequirementTable {
    /// By actor. An actor that needs no resource has none.
    std::vector<ControlPath> paths;
    /// False if an actor has more than 10,000.
    bool is_complete = true;
};

RequirementTable requirement_table(const AgentStructure& structure);

} // namespace tinct
