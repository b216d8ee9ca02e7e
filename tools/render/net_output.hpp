#pragma once

// Markings, and why events cannot occur in them.

#include "testgen/api/common/explanation.hpp"

namespace tinct {

/// The places that hold tokens, with one line for each colour where they do not fit on one.
std::string marking_text(const PreparedNet& net, const Marking& marking);

/// A few lines for each transition.
std::string obstacles_text(const PreparedNet& net, const std::vector<Obstacle>& obstacles);

/// The state of each, and what it needs to go on.
std::string waiting_text(const std::vector<WaitingAgent>& agents);

/// That, for agents, and the obstacles for all else.
std::string explanation_text(const PreparedNet& net, const Explanation& explanation);

} // namespace tinct
