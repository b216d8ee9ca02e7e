#pragma once

#include <cstdint>
#include <optional>

namespace tinct {

/// What one search may take, within the limits of its context.
struct SearchOptions {
    std::optional<std::uint64_t> max_states = {};
    /// Of the time that is left. Less than all, where the search is not the main work of its job.
    double share_of_time = 1;
    bool reports_progress = true;
};

} // namespace tinct
