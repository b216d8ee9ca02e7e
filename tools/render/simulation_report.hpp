#pragma once

#include "testgen/api/commands/replay.hpp"
#include "testgen/api/commands/simulate.hpp"

namespace tinct {

/// Such as "came to a deadlock".
std::string stop_text(const SimulateResult& result, const std::string& until);
/// The steps, the last marking, and why that is a deadlock if it is one.
std::string ending_text(const PreparedNet& net, const Run& run,
                        const std::optional<Explanation>& deadlock);
std::string measures_text(const std::vector<Statistic>& statistics);
std::string estimate_text(const Estimate& result, const std::string& until,
                          std::uint64_t most_steps);
std::string validity_text(const ReplayResult& result);

} // namespace tinct
