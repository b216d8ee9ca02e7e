#pragma once

#include "cpn/agents/model.hpp"

namespace tinct {

/// Reads an agent, a machine, a channel, resources or a shared variable up to its semicolon, if one
/// comes next.
bool read_agent_statement(Cursor& cursor, Parser& parser, AgentModel& model);

/// What follows the word `task`.
void read_task(Cursor& cursor, Parser& parser, Agent& agent);

/// The states in which tasks begin and end. An agent that has tasks and lacks them is given them.
inline const std::string idle_state = "Idle";
inline const std::string done_state = "Done";

} // namespace tinct
