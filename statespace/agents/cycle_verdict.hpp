#pragma once

#include "cpn/agents/agent_structure.hpp"
#include "cpn/firing/run.hpp"
#include "cpn/prepare/prepare.hpp"
#include "statespace/runtime/context.hpp"
#include "statespace/search/search_options.hpp"

namespace tinct {

/// Actors, each with a state, who may come to be in those states at once and for ever.
using CandidateCycle = std::vector<std::pair<ActorId, StateIndex>>;

struct CycleVerdict {
    enum class Result { Unchecked, Confirmed, Refuted, Undecided };

    Result result = Result::Unchecked;
    std::string reason = {};
    /// If it is confirmed.
    std::optional<Run> run = {};
};

/// Decides each candidate cycle on the state space if that fits the limit on states, by default a
/// million. Otherwise it searches toward each one's states, which can confirm but not refute.
std::vector<CycleVerdict> examine(const std::vector<CandidateCycle>& candidate_cycles,
                                  const NetPointer& net, const AgentStructure& structure,
                                  SearchOptions options, Context& context);

} // namespace tinct
