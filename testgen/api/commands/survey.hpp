#pragma once

// All that a report tells of a net, before any of it is put into words.

#include "testgen/api/commands/verify.hpp"
#include "testgen/api/common/finding.hpp"
#include "testgen/api/common/suite_plan.hpp"
#include "testgen/api/common/test_choice.hpp"
#include "testgen/generate/levels/compare.hpp"

#include <map>

namespace tinct {

struct SurveyRequest {
    NetInput input;
    /// By default it stops at a million states.
    SearchOptions search = {};
    SuiteChoices choices = {};
    /// Its tests are surveyed in place of new ones.
    std::optional<SuiteInput> suite = {};
    /// How many groups of deadlocks are traced and explained.
    std::size_t most_findings = 10;
};

/// How often a transition occurs in the state space, and how many of those occurrences tests make.
struct Occurrences {
    std::uint64_t arcs = 0;
    std::uint64_t covered = 0;
};

struct ReportedPart {
    SuitePart part;
    SuiteFigures figures;
    /// By the name of the transition.
    std::map<std::string, Occurrences> transitions = {};
};

/// The items that a strategy has covered after each of its tests.
struct CoverageCurve {
    Strategy strategy;
    std::vector<std::uint64_t> covered;
    Gaps gaps;
};

struct SurveyResult {
    /// Of the net that is explored. Levels and the parts of a suite have their own.
    Selection selection;
    NetPointer net;
    /// A net that draws random numbers or uses references has none, and then all else is empty.
    bool has_state_space = false;
    std::uint64_t states = 0;
    std::uint64_t arcs = 0;
    std::uint64_t deadlocks = 0;
    /// If there is one, something was left out of some result.
    Limit limit = Limit::None;

    std::vector<ReportedPart> parts = {};
    std::string criteria = {};
    std::uint64_t items = 0;
    std::vector<CoverageCurve> curves = {};
    std::optional<Comparison> levels = {};
    std::size_t groups_of_findings = 0;
    /// Those of partial deadlocks and livelocks.
    std::size_t other_groups = 0;
    /// Of the first few groups.
    std::vector<Finding> findings = {};
    std::vector<CheckedProperty> properties = {};

    /// Of all parts.
    SuiteFigures total() const;
};

SurveyResult survey(const SurveyRequest& request, Context& context);

/// Only the gaps, and whether it is complete.
Json json_of(const SurveyResult& result);

} // namespace tinct
