#pragma once

// What the command line asks of a suite. What it leaves open comes from an existing suite.

#include "testgen/suite/suite.hpp"
#include "tools/arguments.hpp"

namespace tinct {

struct Request {
    Selection selection;
    /// With commas between them.
    std::string criteria;
    Method method;
};

/// The criteria are those of `--cover` and `--goal` together.
Request request_of(const Arguments& arguments, const Net& net, const SuitePart* existing = nullptr);

/// `--variant` picks the suite's parts for that variant. If it has none, all parts are kept.
void keep_chosen_parts(Suite& suite, const std::string& variant);

/// The suite in the file, with only the tests that `--variant` and `--test` name.
Suite chosen_tests(const std::string& file, const Arguments& arguments);

std::vector<std::string> test_names(const Suite& suite);

} // namespace tinct
