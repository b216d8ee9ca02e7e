#pragma once

#include "cpn/firing/obstacles.hpp"
#include "testgen/api/common/json.hpp"

namespace tinct {

/// An agent in a state that is not final.
struct WaitingAgent {
    std::string name;
    std::string state;
    /// For each transition that leaves the state, what it needs.
    std::vector<std::string> needs;
};

/// Why a net, or some of its processes, cannot go on from a marking.
struct Explanation {
    std::vector<Obstacle> obstacles = {};
    /// In a net of agents these say what the obstacles of their transitions do, in their own terms.
    std::vector<WaitingAgent> agents = {};
};

/// If processes are given, only of the agents that they stand for.
std::vector<WaitingAgent> waiting_agents(const PreparedNet& net, const Marking& marking,
                                         const std::vector<ProcessId>& processes = {});

/// The obstacles of the transitions that are no agent's.
std::vector<Obstacle> obstacles_beside_agents(const PreparedNet& net,
                                              const Explanation& explanation);

/// Such as "Tracks lacks 4".
std::string cause_of(const PreparedNet& net, const Obstacle& obstacle);

Json obstacles_json(const PreparedNet& net, const std::vector<Obstacle>& obstacles);

} // namespace tinct
