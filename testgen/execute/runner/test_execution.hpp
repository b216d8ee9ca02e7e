#pragma once

#include "testgen/execute/adapter/adapter.hpp"
#include "testgen/execute/runner/reply_judge.hpp"

namespace tinct {

enum class TestVerdict {
    NotRun,
    Passed,
    /// The system differs from the net.
    Failed,
    /// The adapter crashed, hung or talked nonsense.
    Error,
    /// Nothing was wrong, but the test could not be followed to its end.
    Inconclusive,
};

struct TestResult {
    TestVerdict verdict = TestVerdict::NotRun;
    /// What was done, up to and with the step at fault.
    Script steps = {};
    Fault fault = {};
    std::optional<AdapterError::Kind> error = {};
    /// Whether the system made another choice than the test.
    bool has_strayed = false;
    std::string error_output = {};
    Seconds time{0};

    bool is_faulty() const {
        return verdict == TestVerdict::Failed || verdict == TestVerdict::Error;
    }
};

/// Runs one test from a reset. Only a steered one counts toward the coverage. In one that
/// is not, steps that the system's own choices have made impossible are passed over.
TestResult run_test(const ScriptedTest& test, TestModel& test_model, Observer& observer,
                    Adapter& adapter);

} // namespace tinct
