#pragma once

#include "testgen/api/common/json.hpp"
#include "testgen/api/common/outputs.hpp"
#include "testgen/api/common/test_setup.hpp"

namespace tinct {

/// Writes a suite as tests for a unit-test framework, with the skeleton of an adapter.
struct HarnessExportRequest {
    enum class Framework { GoogleTest, Pytest };

    TestSetup setup;
    Framework framework;
    std::string folder;
    Outputs outputs = Outputs();
};

struct HarnessExportResult {
    std::string folder;
    std::size_t tests = 0;
    /// The names of the files in the folder. An adapter that is there already is kept.
    std::vector<std::string> written = {};
    std::vector<std::string> kept = {};
};

HarnessExportResult export_harness(HarnessExportRequest request, Context& context);

Json json_of(const HarnessExportResult& result);

} // namespace tinct
