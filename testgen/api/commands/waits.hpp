#pragma once

#include "statespace/agents/cycle_verdict.hpp"
#include "statespace/agents/hold_and_wait.hpp"
#include "statespace/agents/state_wait.hpp"
#include "testgen/api/common/json.hpp"
#include "testgen/api/common/net_input.hpp"

#include <array>

namespace tinct {

struct WaitsRequest {
    NetInput input;
    SearchOptions search = {};
    /// Of each sort.
    std::size_t most_cycles = 100;
    /// Lists the cycles, and leaves them unchecked.
    bool static_only = false;
};

struct WaitsResult {
    NetPointer net;
    AgentView view;
    HoldAndWait holds;
    StateWaits waits;
    /// For the requirements, and then for the cycles. Reports number them in this order.
    std::vector<CycleVerdict> verdicts = {};

    std::size_t count(CycleVerdict::Result result) const;
    /// Whether all cycles are listed.
    bool is_complete() const { return holds.is_complete && waits.is_complete; }
    /// Whether besides none of them is undecided.
    bool is_settled() const { return is_complete() && count(CycleVerdict::Result::Undecided) == 0; }
    /// The processes of the actors in the cycle with this verdict.
    std::vector<ProcessId> processes_in(std::size_t position) const;
};

/// Finds agents that may wait for each other in a circle, and checks whether they can.
WaitsResult analyse_waits(const WaitsRequest& request, Context& context);

inline constexpr std::array cycle_results{
    CycleVerdict::Result::Unchecked, CycleVerdict::Result::Confirmed, CycleVerdict::Result::Refuted,
    CycleVerdict::Result::Undecided};

/// "unchecked", "confirmed", "refuted" or "undecided".
std::string_view result_word(CycleVerdict::Result result);
/// In the order in which the path takes them.
std::vector<std::string> resources_on(const ControlPath& path, const AgentView& view);
std::vector<std::string> actor_names(const std::set<ActorId>& actors, const AgentView& view);

Json json_of(const WaitsResult& result);

} // namespace tinct
