#pragma once

// Which of a suite's tests the command line asks for.

#include "testgen/suite/suite.hpp"
#include "tools/cli/arguments.hpp"

namespace tinct {

/// `--variant` picks the suite's parts for that variant. If it has none, all parts are kept.
void keep_chosen_parts(Suite& suite, const std::string& variant);

/// The suite in the file, with only the tests that `--variant`, `--test`, `--filter` and `--shard`
/// leave.
Suite chosen_tests(const std::string& file, const Arguments& arguments);

std::vector<std::string> test_names(const Suite& suite);

/// The part that holds the suite's only test. `alternative` ends the hint when there are more.
const SuitePart& part_of_only_test(const Suite& suite, const std::string& file,
                                   const std::string& alternative = {});

/// `--net`, or else the net that the suite in the file points to.
std::string net_file_of(const Suite& suite, const std::string& file, const Arguments& arguments);

} // namespace tinct
