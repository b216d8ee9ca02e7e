#include "testgen/api/common/estimate_json.hpp"

#include <nlohmann/json.hpp>

namespace tinct {

void set_estimate(Json& report, const Estimate& estimate) {
    const auto [low, high] = estimate.interval();
    report["runs"] = estimate.runs;
    report["share"] = estimate.share();
    report["low"] = low;
    report["high"] = high;
    report["confidence"] = 0.95;
    set_completeness(report, estimate.limit);
}

} // namespace tinct
