#pragma once

// What the player needs to show a run on the agents' own diagram, and in their own words.

#include "cpn/agents/chart.hpp"
#include "cpn/text/json_writer.hpp"
#include "testgen/suite/suite.hpp"

namespace tinct {

/// For each agent, its states with their places, and its steps with their words.
void write_charts(JsonWriter& json, const AgentNet& agents);

/// Those who take part in the step, the sender first, as [chart, step of the chart, index].
void write_turns(JsonWriter& json, const AgentNet& agents, const SuiteStep& step);

} // namespace tinct
