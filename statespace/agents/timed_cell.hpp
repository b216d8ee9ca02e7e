#pragma once

// The simulator of Mani, Garousi and Far. It plays control-flow paths with their times, and knows
// nothing of guards and messages.

#include "statespace/agents/hold_and_wait.hpp"
#include "statespace/search/simulation.hpp"

namespace tinct {

/// An actor's path and when it sets out.
struct Task {
    const ControlPath* path;
    double start;
};

struct LogEntry {
    enum class Kind {
        Acquires,
        Waits,
        Finishes,
        Queries,
        RepliesActive,
        RepliesIdle,
        DeclaresDeadlock
    };

    double time;
    ActorId actor;
    Kind kind;
    std::vector<std::size_t> resources = {};
    /// To whom a query or a reply goes, or who is deadlocked.
    std::vector<ActorId> others = {};
};

struct TimedRun {
    std::vector<LogEntry> log;
    /// When an actor first found a deadlock. That ends the run.
    std::optional<double> deadlock_time;
};

/// An actor that must wait queries those who hold what it wants, and they pass the query on if they
/// wait too. From the replies it tells whether it can ever go on. Of those who wait for a resource,
/// the first to ask is served first.
TimedRun play(const std::vector<Task>& tasks, const AgentStructure& structure);

struct StartDistribution {
    enum class Kind { Uniform, Normal, Exponential };

    Kind kind;
    /// The two ends; the mean and the deviation; or the rate.
    double first;
    double second = 0;
};

/// "uniform", "normal" or "exponential", with the paper's parameters unless ":a,b" follows.
StartDistribution read_distribution(const std::string& text);

/// In each run every actor takes one of its paths with equal chance, at a random time.
Estimate random_starts(const RequirementTable& table, const AgentStructure& structure,
                       StartDistribution distribution, std::uint64_t seed, std::uint64_t runs,
                       Context& context);

} // namespace tinct
