#pragma once

#include "cpn/agents/facts.hpp"
#include "cpn/firing/run.hpp"
#include "cpn/prepare/prepare.hpp"
#include "statespace/limits.hpp"
#include "statespace/workers.hpp"

namespace tinct {

/// Actors, each with a state, who may come to be in those states at once and for ever.
using Suspicion = std::vector<std::pair<ActorId, StateIndex>>;

struct Inquest {
    enum class Result { Unchecked, Confirmed, Refuted, Undecided };

    Result result = Result::Unchecked;
    std::string reason = {};
    /// If it is confirmed.
    std::optional<Run> run = {};
};

/// Decides each suspicion on the state space if that fits the limit on states, by default a
/// million. Otherwise it searches toward each one's states, which can confirm but not refute.
std::vector<Inquest> examine(const std::vector<Suspicion>& suspicions, const NetPointer& net,
                             const Facts& facts, SearchOptions options, Workers& workers);

} // namespace tinct
