#pragma once

// What `waits` says.

#include "statespace/agents/cycle_verdict.hpp"
#include "statespace/agents/hold_and_wait.hpp"
#include "statespace/agents/state_wait.hpp"
#include "tools/render/json.hpp"

namespace tinct {

struct WaitsReport {
    const AgentView& view;
    HoldAndWait holds;
    StateWaits waits;
    /// For the requirements, and then for the cycles. Reports number them in this order.
    std::vector<CycleVerdict> verdicts = {};

    std::size_t count(CycleVerdict::Result result) const;
    bool is_complete() const { return holds.is_complete && waits.is_complete; }
    std::vector<CandidateCycle> candidate_cycles() const;
    /// The processes of the actors in one of them.
    std::vector<ProcessId> processes_in(std::size_t position) const;
};

std::string waits_text(const WaitsReport& report, std::size_t most_shown);
Json waits_json(const WaitsReport& report);

/// The held set, the circular list of requests and the timing set.
std::string requirement_text(const TestRequirement& requirement, const RequirementTable& table,
                             const AgentView& view);

/// "2 s", "0.25 s"
std::string seconds_text(double seconds);

} // namespace tinct
