#pragma once

#include "cpn/firing/run.hpp"
#include "statespace/limits.hpp"
#include "statespace/workers.hpp"

namespace tinct {

enum class HuntStyle { Random, Guided };

struct Hunt {
    /// Shortened, but not always a shortest one.
    std::optional<Run> run;
    std::uint64_t walks = 0;
    std::uint64_t steps = 0;
    /// Without a run there always is one: walks can never show that there is no deadlock.
    Limit limit = Limit::None;
};

/// Looks for a deadlock by ever longer walks, and stores no states. The limit on states counts
/// steps; with neither that nor a deadline it stops after a million. The result depends on the seed
/// alone, at any thread count.
Hunt hunt_deadlock(const PreparedNet& net, HuntStyle style, std::uint64_t seed,
                   const SearchOptions& options, Workers& workers);

/// A run to a deadlock, without the steps that it can do without.
Run shorten(const PreparedNet& net, std::vector<Event> events);

} // namespace tinct
