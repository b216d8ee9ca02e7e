#pragma once

#include "statespace/check/blockages.hpp"
#include "tools/render/json.hpp"

namespace tinct {

/// A way to get stuck, ready to be shown.
struct Finding {
    Blockage::Kind kind;
    Run run;
    std::vector<ProcessId> stuck;
    /// How many like it are known, and the steps to the farthest.
    std::uint64_t count = 1;
    std::size_t most_steps = run.steps.size();
};

/// Of the first so many groups.
std::vector<Finding> findings_in(const Blockages& blockages, const StateGraph& graph,
                                 std::size_t most);

std::string_view kind_text(Blockage::Kind kind);

/// "deadlock", or "partial deadlock of Agent 2, Agent 3"
std::string outcome_text(const PreparedNet& net, const Finding& finding);

/// The trace, the marking, and why each transition is disabled there.
std::string finding_text(const PreparedNet& net, const Finding& finding, std::size_t number);
Json finding_json(const PreparedNet& net, const Finding& finding);

} // namespace tinct
