#pragma once

#include "testgen/api/common/json.hpp"
#include "testgen/api/common/test_setup.hpp"
#include "testgen/api/common/variant_figures.hpp"
#include "testgen/execute/runner/test_run.hpp"

#include <map>

namespace tinct {

/// Tests a real system.
struct TestRunRequest {
    /// An on-line run has no suite in it. Its criteria, seed and budget are among the choices.
    TestSetup setup;
    TestRunOptions options;
    /// Steps as a failure gives them, which are run in place of any tests.
    std::optional<std::string> steps = {};
    /// In percent.
    double least_coverage = 0;
    /// The file that lets an unfinished run go on, if any.
    std::string journal = {};
};

struct TestRunResult {
    /// The report points into these, so a result can be moved and not copied.
    std::unique_ptr<std::deque<TestModel>> test_models;
    RunReport report = {};
    /// What the system has done and covered.
    std::vector<VariantFigures> parts = {};
    SuiteFigures total = {};
    bool lacks_coverage = false;
    /// The transitions that have events of the system's own.
    std::vector<std::string> own_transitions = {};
    bool is_on_line = false;

    /// Whether nothing has failed, and enough was run to say so.
    bool has_passed() const;
    /// The tests in which the system made another choice than the test.
    std::size_t strayed() const;
    /// With the names of their tests.
    std::map<std::string, std::vector<std::string>> inconclusive_causes() const;
    /// The same for the first attempts of flaky tests.
    std::map<std::string, std::vector<std::string>> flaky_causes() const;
    /// The shrunk failures as a suite, without a last step that the net forbids.
    std::vector<SuitePart> failures() const;
};

TestRunResult run_suite(const TestRunRequest& request, Context& context);
/// With no suite. Unless something else bounds it, it takes `usual_steps_of_walked_suite`.
TestRunResult run_on_line(const TestRunRequest& request, Context& context);

/// The steps of a test that the net allows, with the refusals that hold on their way.
Run steps_run_by(const TestResult& test);

Json json_of(const TestRunResult& result);

} // namespace tinct
