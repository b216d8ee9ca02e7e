#pragma once

#include "statespace/search/simulation.hpp"
#include "tools/cli/job.hpp"

namespace tinct {

/// The keys that all estimates from random runs share.
inline void set_estimate(Json& report, const Estimate& estimate) {
    const auto [low, high] = estimate.interval();
    report.set("runs", estimate.runs).set("share", estimate.share());
    report.set("low", low).set("high", high).set("confidence", 0.95);
    set_completeness(report, estimate.limit, {}, estimate.limit == Limit::None);
}

} // namespace tinct
