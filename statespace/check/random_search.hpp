#pragma once

#include "cpn/firing/run.hpp"
#include "statespace/runtime/context.hpp"
#include "statespace/search/search_options.hpp"

namespace tinct {

enum class WalkStyle { Random, Guided };

struct RandomSearch {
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
RandomSearch search_by_walks(const PreparedNet& net, WalkStyle style, std::uint64_t seed,
                             const SearchOptions& options, Context& context);

} // namespace tinct
