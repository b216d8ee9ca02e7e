#pragma once

#include "cpn/agents/agent_structure.hpp"

namespace tinct {

/// For each actor, whether it provably never moves again. That needs no state space.
///
/// It starts from those that cannot move now, and takes out any for which the others might yet free
/// a resource, send or take a message, or change a shared variable. What remains is closed.
std::vector<bool> stuck_actors(const AgentStructure& structure, const Marking& marking,
                               std::vector<bool> is_still);

} // namespace tinct
