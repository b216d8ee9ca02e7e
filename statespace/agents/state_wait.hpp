#pragma once

// The first two phases of Kersten and Nebel, "On Detecting Deadlocks in Large UML Models".
//
// There an edge leads to the state whose transition produces the awaited event. Here it leads to
// each state in which the producer may itself be waiting last before it produces the event, so
// steps that wait for nothing do not hide a cycle. The sender of a rendezvous waits too.

#include "cpn/agents/agent_structure.hpp"

namespace tinct {

struct EventParties {
    std::size_t channel;
    std::set<ActorId> producers = {};
    std::set<ActorId> consumers = {};
};

/// An actor that waits in a state for the next one in a cycle.
struct StateWait {
    ActorId actor;
    StateIndex state;
    std::size_t channel;
    bool is_sending;
};

struct WaitCycle {
    enum class Kind {
        PotentialDeadlock,
        /// An actor outside it, the environment or a step that needs nobody can end a wait.
        WayOut,
        /// All its states are of one actor.
        LogicalError,
        /// It has several states of one actor.
        OverInvolved,
    };

    Kind kind;
    std::vector<StateWait> waits;
};

struct StateWaits {
    std::vector<EventParties> events;
    std::size_t vertices = 0;
    std::size_t edges = 0;
    /// By kind, and then the shortest first.
    std::vector<WaitCycle> cycles = {};
    /// Whether all cycles with one state of each actor are listed, and whether all others are.
    bool is_complete = true;
    bool are_others_complete = true;
};

/// Cycles with one state of each actor have their own allowance of `most_cycles`.
StateWaits analyse_state_waits(const AgentStructure& structure, std::size_t most_cycles);

} // namespace tinct
