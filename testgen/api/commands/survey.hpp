#pragma once

// All that a report tells of a net, before any of it is put into words.

#include "statespace/search/simulation.hpp"
#include "testgen/api/commands/deadlocks.hpp"
#include "testgen/api/commands/verify.hpp"
#include "testgen/api/common/finding.hpp"
#include "testgen/api/common/suite_plan.hpp"
#include "testgen/api/common/test_choice.hpp"
#include "testgen/conditions/line_coverage.hpp"
#include "testgen/generate/levels/compare.hpp"
#include "testgen/generate/levels/compare_conditions.hpp"

#include <map>

namespace tinct {

struct TestResult;

struct SurveyRequest {
    NetInput input;
    /// By default the graph stops at a million states, and other methods take over.
    SearchOptions search = {};
    SuiteChoices choices = {};
    /// Its tests are surveyed in place of new ones.
    std::optional<SuiteInput> suite = {};
    /// How many groups of deadlocks are explained, and how many uncovered items are listed.
    std::size_t most_listed = 10;
    /// For the net's measures, if it has any.
    std::uint64_t runs = 30;
    RunOptions each_run = {};
};

/// How often a transition occurs in the state space, and how many of those occurrences tests make.
struct Occurrences {
    std::uint64_t arcs = 0;
    std::uint64_t covered = 0;
};

/// What can be told of a transition without a state graph.
struct TransitionSteps {
    std::string name;
    /// Whether some walk or test has fired it.
    bool is_found = true;
    std::uint64_t fired = 0;
    std::uint64_t refused = 0;
};

struct ReportedPart {
    SuitePart part;
    SuiteFigures figures;
    /// By the name of the transition, for a part that is counted on a graph.
    std::map<std::string, Occurrences> transitions = {};

    // For one that is counted by walks.
    std::vector<TransitionSteps> steps = {};
    /// The most valuable items that are left, in words.
    std::vector<std::string> uncovered = {};

    /// If a system has run the tests, the result of each.
    std::vector<const TestResult*> results = {};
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
    /// Without one there are only measures, and tests that walks have made.
    bool has_state_space = false;
    std::uint64_t states = 0;
    std::uint64_t arcs = 0;
    std::uint64_t deadlocks = 0;
    /// If there is one, those counts and the findings are of a part of the state space.
    Limit graph_limit = Limit::None;
    /// What the portfolio says, if that part has no deadlock. Its finding is among the others.
    std::optional<DeadlocksResult> beyond_graph = {};
    /// If there is one, something was left out of some result.
    Limit limit = Limit::None;

    std::vector<ReportedPart> parts = {};
    /// Of all parts, unless a limit has cut the count short.
    std::optional<LineCoverage> lines = {};
    std::string criteria = {};
    std::uint64_t items = 0;
    std::vector<CoverageCurve> curves = {};
    std::optional<Comparison> levels = {};
    /// Whether the parts are the suite that those figures are of.
    bool shows_incremental_suite = false;
    /// In place of `levels`, where the parts are an incremental suite for `conditions`.
    std::vector<LevelConditions> walked_levels = {};
    std::size_t most_listed = 0;
    std::size_t groups_of_findings = 0;
    /// Those of partial deadlocks and livelocks.
    std::size_t other_groups = 0;
    /// Of the first few groups.
    std::vector<Finding> findings = {};
    std::vector<CheckedProperty> properties = {};
    Estimate measured = {};
    RunOptions measured_runs = {};

    /// Of all parts.
    SuiteFigures total() const;
    /// Whether walks have come to their end, so that a limit has not touched the tests' figures.
    bool has_finished_walks() const;
    /// Whether that is known of the whole state space.
    bool is_free_of_deadlock() const;
    /// The first limit stays.
    void note(Limit reached) { limit = limit == Limit::None ? reached : limit; }
};

SurveyResult survey(const SurveyRequest& request, Context& context);

/// Only the gaps, and whether it is complete, which it never is with items that walks have found.
Json json_of(const SurveyResult& result);

} // namespace tinct
