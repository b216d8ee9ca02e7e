#pragma once

#include "statespace/runtime/context.hpp"
#include "testgen/api/common/outputs.hpp"

namespace tinct {

/// Writes as many of the tests as the limits allow.
struct SaveSuiteRequest {
    std::vector<SuitePart> parts;
    /// Whether a limit has cut short the work that made them.
    bool is_partial;
    /// The suite will point to it.
    std::string net_file;
    /// Its extension names the format.
    std::string output;
    Outputs outputs = Outputs();
};

struct SaveSuiteResult {
    /// That of a partial suite may lie beside the output.
    std::string file;
    /// What has cut the writing short, and how many of the first tests the file then has.
    Limit limit = Limit::None;
    std::size_t tests = 0;
};

SaveSuiteResult save_suite(SaveSuiteRequest request, Context& context);

} // namespace tinct
