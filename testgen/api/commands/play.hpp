#pragma once

// The agents' tasks, played against the clock.

#include "statespace/agents/hold_and_wait.hpp"
#include "statespace/agents/timed_cell.hpp"
#include "testgen/api/common/json.hpp"
#include "testgen/api/common/net_input.hpp"

namespace tinct {

/// Starts the agents of one circular wait at the times that should make them meet.
struct PlayRequest {
    NetInput input;
    /// From 1, as `analyse_waits` lists them.
    std::size_t requirement = 1;
};

struct PlayResult {
    struct Entry {
        double time;
        std::string agent;
        /// Such as "waits for Lathe".
        std::string what;
    };

    NetPointer net;
    AgentView view;
    RequirementTable table;
    TestRequirement requirement;
    std::optional<double> deadlock_time = {};
    std::vector<Entry> log = {};
};

PlayResult play(const PlayRequest& request, Context& context);

Json json_of(const PlayResult& result);

/// How often the agents deadlock when all start at random times.
struct RandomPlayRequest {
    NetInput input;
    std::uint64_t runs;
    /// As `read_distribution` takes it.
    std::string starts = "uniform";
    std::uint64_t seed = 1;
};

struct RandomPlayResult {
    Estimate deadlocks;
};

RandomPlayResult play(const RandomPlayRequest& request, Context& context);

Json json_of(const RandomPlayResult& result);

} // namespace tinct
