#pragma once

// What `waits` says.

#include "testgen/api/commands/waits.hpp"

namespace tinct {

std::string waits_text(const WaitsResult& report, std::size_t most_shown);

/// The held set, the circular list of requests and the timing set.
std::string requirement_text(const TestRequirement& requirement, const RequirementTable& table,
                             const AgentView& view);

/// "2 s", "0.25 s"
std::string seconds_text(double seconds);

} // namespace tinct
