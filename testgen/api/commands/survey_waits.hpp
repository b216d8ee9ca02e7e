#pragma once

// Who waits for whom at the end of a finding's run.

#include "testgen/api/common/finding.hpp"

namespace tinct {

/// Something that a stuck process lacks.
struct Want {
    /// Such as "4 on FreeMachines", "Teams" or "to receive Reject".
    std::string what;
    /// The processes that hold it, or the agents at the other end of the message's channel.
    std::vector<std::string> others = {};
    bool is_message = false;
};

struct StuckProcess {
    std::string name;
    /// Only an agent has one.
    std::string state = {};
    /// Empty if something else stops it, such as a guard.
    std::vector<Want> wants = {};
};

/// An agent's chart says what it holds. Any other process *holds* those tokens of the initial
/// marking that its steps have taken and not put back. It *wants* those that it lacks for a step
/// which it could take if the others put back what they hold.
std::vector<StuckProcess> stuck_processes(const PreparedNet& net, const Finding& finding);

} // namespace tinct
