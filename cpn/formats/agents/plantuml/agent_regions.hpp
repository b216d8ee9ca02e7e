#pragma once

// Decides which regions of a diagram are agents.

#include "cpn/formats/agents/plantuml/diagram.hpp"

namespace tinct {

struct AgentRegion {
    Name name;
    std::size_t region;
};

/// Regions at the top are agents. So are composite states at the top that no arrow joins.
std::vector<AgentRegion> agent_regions(const UmlDiagram& diagram);

} // namespace tinct
