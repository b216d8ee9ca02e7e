#pragma once

#include "statespace/agents/cycle_verdict.hpp"

namespace tinct {

/// Looks for a run that leaves the actors in their states, provably for ever.
///
/// It goes best first by how far each is from its state in its own chart. At first only the actors
/// themselves move, and then ever wider circles of those who share channels or resources with them.
std::optional<Run> search_toward(const CandidateCycle& candidate_cycle,
                                 const AgentStructure& structure);

} // namespace tinct
