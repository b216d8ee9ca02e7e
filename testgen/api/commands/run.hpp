#pragma once

#include "testgen/api/common/json.hpp"
#include "testgen/api/common/test_setup.hpp"
#include "testgen/api/common/variant_figures.hpp"
#include "testgen/execute/runner/test_run.hpp"

#include <map>

namespace tinct {

/// Runs a suite against a real system.
struct TestRunRequest {
    TestSetup setup;
    TestRunOptions options;
    /// Steps as a failure gives them, which are run in place of the tests of the suite's one part.
    std::optional<std::string> steps = {};
    /// In percent.
    double least_coverage = 0;
};

struct TestRunResult {
    /// The report points into these, so a result can be moved and not copied.
    std::unique_ptr<std::deque<TestModel>> test_models;
    RunReport report = {};
    /// What the system has done and covered.
    std::vector<VariantFigures> parts = {};
    SuiteFigures total = {};
    bool lacks_coverage = false;

    /// The tests in which the system made another choice than the test.
    std::size_t strayed() const;
    /// With the names of their tests.
    std::map<std::string, std::vector<std::string>> inconclusive_causes() const;
    /// The shrunk failures as a suite, without a last step that the net forbids.
    std::vector<SuitePart> failures() const;
};

TestRunResult run_suite(const TestRunRequest& request, Context& context);

Json json_of(const TestRunResult& result);

} // namespace tinct
