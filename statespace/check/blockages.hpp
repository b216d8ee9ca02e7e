#pragma once

#include "statespace/graph/predicates.hpp"
#include "statespace/graph/traces.hpp"

namespace tinct {

/// Similar markings in which a net is stuck, wholly or in part.
struct Blockage {
    enum class Kind {
        /// Alike if the same places hold tokens and the same processes are unfinished.
        Deadlock,
        /// Alike if the same unfinished processes can never move again.
        PartialDeadlock,
        /// Alike if the same transitions go round. Each component counts once.
        Livelock,
    };

    Kind kind;
    StateId nearest;
    StateId farthest;
    std::uint64_t count = 0;
    std::vector<ProcessId> stuck = {};
};

struct Blockages {
    DeadMarkings dead;
    /// By kind, and then nearest first.
    std::vector<Blockage> groups;
    /// In a net without processes: those that occur, but can die while the net runs on for ever.
    std::vector<TransitionId> non_live_transitions;
};

/// Only the dead markings and the groups of deadlocks, which takes no look at the arcs.
Blockages find_deadlocks_only(const StateGraph& graph, Context& context);

/// What it finds in a partial graph is certain, though there may be more.
Blockages find_blockages(const StateGraph& graph, Context& context);

/// A shortest run to the nearest of the group. For a livelock it goes on round a shortest loop.
Run run_to(const Blockage& blockage, const StateGraph& graph, const ShortestPaths& traces);

std::vector<ProcessId> unfinished_processes(const PreparedNet& net, const Marking& marking);

} // namespace tinct
