#pragma once

#include "testgen/api/common/json.hpp"
#include "testgen/api/common/test_setup.hpp"
#include "testgen/api/common/variant_figures.hpp"
#include "testgen/mutation/score.hpp"

namespace tinct {

/// Scores a suite against faulty copies of its net.
struct MutateRequest {
    TestSetup setup;
};

struct MutateResult {
    MutationScore score;
    /// Only the gaps of each part, and the limit that they are known up to.
    std::vector<VariantFigures> gaps;
    /// As the net observes nothing.
    bool compares_whole_markings = false;

    /// The killed among those that count. All of them if none does.
    double percent_killed() const;
};

MutateResult mutate(const MutateRequest& request, Context& context);

Json json_of(const MutateResult& result);

} // namespace tinct
