#pragma once

#include "cpn/formats/agents/plantuml/hierarchy.hpp"

#include <set>

namespace tinct {

/// A channel for each event of the machines that is not declared: a rendezvous between agents, a
/// queue of one within an agent, and otherwise the environment's.
std::vector<Channel> channels_for(const std::vector<const FlatMachine*>& machines,
                                  const std::set<std::string>& declared, Warnings& warnings);

} // namespace tinct
