#pragma once

#include "cpn/agents/model.hpp"

namespace tinct {

/// Adds the agents to the net as places, transitions and processes.
///
/// A state is a place that holds the instances which are in it. The net is written out as text and
/// read back, so that it has a source like any other; `Source::origins` leads back to the agents.
void add_agents(const AgentModel& model, Net& net);

} // namespace tinct
