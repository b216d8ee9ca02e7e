#pragma once

#include "statespace/check/blockages.hpp"
#include "testgen/api/common/explanation.hpp"

namespace tinct {

/// A way to get stuck.
struct Finding {
    Blockage::Kind kind;
    Run run;
    std::vector<ProcessId> stuck;
    /// Empty for a livelock.
    Explanation explanation = {};
    /// How many like it are known, and the steps to the farthest.
    std::uint64_t count = 1;
    std::size_t most_steps = run.steps.size();
};

/// Explains the deadlock in which the run ends.
Finding deadlock_after(const PreparedNet& net, const Run& run);

/// One for each of these groups of the graph.
std::vector<Finding> findings_of(std::span<const Blockage> groups, const StateGraph& graph);
/// The same for the first so many groups.
std::vector<Finding> first_findings(const Blockages& blockages, const StateGraph& graph,
                                    std::size_t most);

/// "deadlock", "partial deadlock" or "livelock".
std::string_view kind_text(Blockage::Kind kind);

std::vector<std::string> stuck_names(const PreparedNet& net, const Finding& finding);

Json finding_json(const PreparedNet& net, const Finding& finding);

} // namespace tinct
