#pragma once

// What the agents of a diagram can never do, as far as that is plain without running them.
//
// A transition counts as possible once its sources are reached, unless its guard is false while
// the variables in it still have their initial values, or it waits for an event that its agent
// has yet to send itself. That admits more than can happen, so what it rules out never happens.

#include "cpn/agents/model.hpp"

#include <set>
#include <span>

namespace tinct {

struct UmlReachability {
    /// For each agent.
    std::vector<std::set<std::string>> states;
    /// The variables that keep their initial values.
    std::set<std::string> unchanged;
    /// The transitions whose sources are reached, but that are never taken.
    std::vector<const Edge*> blocked;
    /// Those of the own events that are never sent.
    std::set<std::string> unsent;
};

/// Nobody else may assign the variables, which start at 0 or false, or send the own events.
UmlReachability find_reachable(std::span<const Agent> agents,
                               const std::vector<AgentVariable>& variables,
                               const std::set<std::string>& own_events);

} // namespace tinct
