#pragma once

#include "cpn/agents/model.hpp"

namespace tinct {

/// Adds the agents of PlantUML state diagrams to the model, with the channels and variables that
/// they use and that neither it nor the net declares. Warnings go to the net.
void add_plantuml(const std::vector<SourcePointer>& sources, AgentModel& model, Net& net);

} // namespace tinct
