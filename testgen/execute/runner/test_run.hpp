#pragma once

#include "testgen/criteria/figures.hpp"
#include "testgen/execute/runner/shrink.hpp"

#include <deque>

namespace tinct {

struct TestRunOptions {
    AdapterOptions adapter;
    /// How many adapters run side by side.
    unsigned jobs = 1;
    /// No test begins after so many have failed or ended in an error.
    std::uint64_t max_failures = UINT64_MAX;
    /// For each group of failures.
    std::size_t shrinking_attempts = 1000;
    /// How many groups are shrunk, the largest first.
    std::size_t shrunk_groups = 10;
};

struct TestReport {
    const TestModel* test_model;
    const ScriptedTest* test;
    TestResult result = {};
};

/// The tests that did not pass for one cause.
struct FaultGroup {
    /// Positions among the tests.
    std::vector<std::size_t> tests;
    /// The one that failed soonest, and what became of it.
    std::size_t example;
    Shrunk shrunk;
};

struct RunReport {
    /// In the order of the suite.
    std::vector<TestReport> tests;
    /// The largest first.
    std::vector<FaultGroup> groups;
    /// Why some tests were not run, if so.
    std::string stop_reason;
    /// The limit that has cut the tests or the shrinking short, if any.
    Limit limit = Limit::None;
    /// How adapters have ended, if badly.
    std::set<std::string> bad_endings;
    /// For the tests, without the shrinking.
    Seconds time{0};

    std::size_t count(TestVerdict verdict) const;
    std::uint64_t steps() const;
    /// What the tests of one variant have done and covered.
    SuiteFigures figures_of(const TestModel& test_model) const;
    SuiteFigures total_of(const std::deque<TestModel>& test_models) const;
};

/// Runs the tests against the adapter, groups those that fail, and shrinks one of each group.
RunReport run_tests(std::deque<TestModel>& test_models, const TestRunOptions& options,
                    Context& context);

} // namespace tinct
