#pragma once

#include "statespace/portfolio/portfolio.hpp"
#include "testgen/api/common/finding.hpp"
#include "testgen/api/common/net_input.hpp"

namespace tinct {

enum class DeadlockSearch {
    /// Builds the graph, and finds partial deadlocks and livelocks too.
    Exhaustive,
    /// Stops at the nearest deadlock, and keeps no graph.
    First,
    // These walk, and so can never show that there is no deadlock.
    Guided,
    Random,
    /// Finds a deadlock or proves that there is none, by whichever method gets there first.
    Auto,
};

std::optional<DeadlockSearch> deadlock_search_named(const std::string& name);

struct DeadlocksRequest {
    NetInput input;
    SearchOptions search = {};
    DeadlockSearch method = DeadlockSearch::Exhaustive;
    /// For the walks.
    std::uint64_t seed = 1;
    /// How many groups are traced and explained.
    std::size_t most_findings = 10;
    /// The number, from 1, of a group that is wanted even if it is not among those.
    std::optional<std::size_t> pick = {};
    /// For `DeadlockSearch::Auto`.
    EngineChoice engine = EngineChoice::Auto;
};

struct DeadlocksResult {
    NetPointer net;
    DeadlockSearch method;
    std::uint64_t deadlocks = 0;
    /// The groups of similar findings, and one finding from each of the first few.
    std::size_t groups = 0;
    std::vector<Finding> findings = {};
    std::optional<Finding> picked = {};
    Limit limit = Limit::None;
    std::vector<Growth> growth = {};

    /// Of a search that stores them.
    std::uint64_t states = 0;

    // Of walks.
    std::uint64_t walks = 0;
    std::uint64_t walked_steps = 0;

    // Of an exhaustive search.
    std::uint64_t dead_markings = 0;
    std::uint64_t partial_deadlocks = 0;
    std::uint64_t livelocks = 0;
    std::vector<std::string> transitions_that_can_die = {};
    /// A limit has left no room to look for partial deadlocks and livelocks.
    bool has_only_dead_markings = false;

    // Of the portfolio, as in `Verdict` and `Answers`.
    std::string_view decided_by = {};
    std::vector<std::string> invariants = {};
    std::vector<std::string> ruled_out = {};

    bool is_partial() const { return limit != Limit::None || !ruled_out.empty(); }

    /// A search that stops at one deadlock is complete only when it shows that there is none.
    bool is_complete() const {
        return !is_partial() && (method == DeadlockSearch::Exhaustive || groups == 0);
    }
};

DeadlocksResult find_deadlocks(const DeadlocksRequest& request, Context& context);

Json json_of(const DeadlocksResult& result);

} // namespace tinct
