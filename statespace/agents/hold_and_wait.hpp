#pragma once

// Mani, Garousi and Far, "Search-Based Testing of Multi-Agent Manufacturing Systems for Deadlocks
// Based on Models". Their tool lists each rotation of a cycle; here a cycle is listed once.

#include "statespace/agents/control_paths.hpp"

namespace tinct {

/// An actor holds one resource and requests another.
struct Hold {
    ActorId actor;
    /// Position in the table.
    std::size_t path;
    StateIndex state;
    std::size_t held;
    std::size_t requested;
    /// For how long it uses what it holds.
    double usage;
    /// It comes to its request so long after its start, if it is not held up.
    double blocked_after;
    /// When it must start, so that all come to their requests at once.
    double start = 0;
};

/// A circular wait: each requests what the next one holds. No actor is in it twice.
using TestRequirement = std::vector<Hold>;

struct HoldAndWait {
    RequirementTable table;
    /// The shortest first.
    std::vector<TestRequirement> requirements = {};
    bool is_complete = true;
};

HoldAndWait analyse_holds(const AgentStructure& structure, std::size_t most_cycles);

} // namespace tinct
