#pragma once

// Markings, and why events cannot occur in them, as text and as JSON.

#include "cpn/firing/obstacles.hpp"
#include "tools/render/json.hpp"

namespace tinct {

/// The places that hold tokens, with one line for each colour where they do not fit on one.
std::string marking_text(const PreparedNet& net, const Marking& marking);
Json marking_json(const PreparedNet& net, const Marking& marking);

/// A few lines for each transition.
std::string obstacles_text(const PreparedNet& net, const std::vector<Obstacle>& obstacles);
Json obstacles_json(const PreparedNet& net, const std::vector<Obstacle>& obstacles);

/// The defined values, by the names of the transition's variables.
Json binding_json(const PreparedTransition& transition, std::span<const Value> values);

/// In a net of agents: the state of each that has not finished, and what it needs to go on.
std::string standstill_text(const PreparedNet& net, const Marking& marking,
                            const std::vector<ProcessId>& processes);
/// That, for agents, and the obstacles for all else.
std::string why_stuck_text(const PreparedNet& net, const Marking& marking,
                           std::vector<Obstacle> obstacles,
                           const std::vector<ProcessId>& processes = {});

} // namespace tinct
