#pragma once

#include "testgen/api/common/json.hpp"
#include "testgen/api/common/suite_plan.hpp"
#include "testgen/api/common/test_choice.hpp"
#include "testgen/generate/levels/incremental.hpp"

#include <variant>

namespace tinct {

struct GenerateRequest {
    NetInput input;
    SearchOptions search = {};
    SuiteChoices choices = {};
    /// Covers the first level's pairs, and of each later level what it adds.
    bool incremental = false;
    /// A suite whose tests are kept or repaired.
    std::optional<SuiteInput> older = {};
    /// Whether those go when the others cover all that they do.
    bool drops_redundant = false;
    /// How many of the items that are left out are put into words.
    std::size_t most_listed = 10;

    /// Whether the result is for all levels, as that of an older suite with several is by default.
    bool covers_levels() const;
    /// Whether the result is for just one of the older suite's levels, and so cannot replace it.
    bool leaves_out_levels() const;
};

struct GenerateResult {
    /// Of the one part, or what the levels have in common.
    Selection selection;
    std::variant<GeneratedPart, IncrementalSuite> generated;
    bool is_update = false;

    std::span<const GeneratedPart> parts() const;
    /// Of all parts.
    const SuiteFigures& figures() const;
    /// An update from a partial search would lose the tests that go beyond it, so it is no suite.
    bool has_suite() const { return !is_update || figures().limit == Limit::None; }
    /// Moves the tests out, as they can be large.
    std::vector<SuitePart> take_parts();
};

GenerateResult generate(const GenerateRequest& request, Context& context);

/// Whether it is proved that no suite with as few tests has fewer steps.
bool has_fewest_steps(const GeneratedPart& generated);

Json json_of(const GenerateResult& result);

} // namespace tinct
