#pragma once

// Agents as UML diagrams, in Graphviz's language.

#include "cpn/agents/chart.hpp"

namespace tinct {

/// A frame for each agent, with its states and its labelled transitions.
std::string state_diagram(const AgentNet& agents);

/// A lane for each agent, with what it does as nodes, and dashed lines for messages. This follows
/// Lind, "Specifying Agent Interaction Protocols with UML Activity Diagrams".
std::string activity_diagram(const AgentNet& agents);

} // namespace tinct
