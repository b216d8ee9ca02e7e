#pragma once

#include "statespace/runtime/context.hpp"
#include "testgen/api/common/json.hpp"
#include "testgen/api/common/outputs.hpp"
#include "testgen/api/common/test_choice.hpp"

namespace tinct {

/// Writes a suite as a list of steps, as ITF traces, or its one test as a sequence diagram.
struct SuiteExportRequest {
    SuiteInput suite;
    /// "markdown", "csv", "itf", "svg", "mermaid" or "plantuml".
    std::string format;
    /// For "itf" it may be a folder.
    std::string output;
    Outputs outputs = Outputs();
    /// What it changes in the suite's version of the net.
    Selection selection = {};
    /// Where the net is, if it has moved.
    std::string net_file = {};
};

struct SuiteExportResult {
    std::string file;
    std::size_t tests = 0;
};

SuiteExportResult export_suite(SuiteExportRequest request, Context& context);

Json json_of(const SuiteExportResult& result);

} // namespace tinct
