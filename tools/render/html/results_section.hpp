#pragma once

#include "tools/render/html/traces.hpp"
#include "tools/render/test_report.hpp"

namespace tinct {

/// What a real system has made of the tests.
struct RunResults {
    const TestRunResult& run;
    ReplayCommand replay;
    /// How many causes are shown.
    std::size_t most_causes;
    /// Whether a limit has ended the run before its work was done.
    bool is_partial;
};

/// Each cause of failure with its shrunk steps, what was covered, and the verdict of each test.
std::string results_html(const RunResults& results, Traces& traces);

} // namespace tinct
