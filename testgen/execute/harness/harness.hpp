#pragma once

// A suite as tests for a unit-test framework, which call an adapter in their own process.

#include "testgen/execute/harness/interface.hpp"
#include "testgen/execute/runner/test_model.hpp"

namespace tinct {

struct HarnessFile {
    std::string name;
    std::string text;
    /// A skeleton is the user's to fill in, and is never written over.
    bool is_skeleton = false;
    bool is_partial = false;
};

std::vector<HarnessFile> googletest_files(const Interface& interface);
std::vector<HarnessFile> pytest_files(const Interface& interface);

/// The steps and what to expect after each. Refuses tests whose course the system can change.
HarnessFile data_file(const std::deque<TestModel>& test_models, bool is_partial);

} // namespace tinct
