#pragma once

// Agents as UML diagrams, in Graphviz's language.

#include "cpn/agents/chart.hpp"

namespace tinct {

/// A frame for each agent, with its states and its labelled transitions. These have the ids "a0-s1"
/// and "a0-e2", by their positions in the chart. A loop also has "a0-e2-start" and "a0-e2-label".
std::string state_diagram(const AgentNet& agents);

/// A lane for each agent, with what it does as nodes, and dashed lines for messages. This follows
/// Lind, "Specifying Agent Interaction Protocols with UML Activity Diagrams".
std::string activity_diagram(const AgentNet& agents);

} // namespace tinct
