#pragma once

// The suites that the command line names, and their nets.

#include "testgen/api/common/test_choice.hpp"
#include "tools/cli/arguments.hpp"

namespace tinct {

SuiteInput read_suite_input(const std::string& file);

/// With only the tests that `--variant`, `--test`, `--filter` and `--shard` leave.
SuiteInput read_chosen_tests(const std::string& file, const Arguments& arguments);

/// `--net`, or else the net that the suite points to.
std::string net_file_of(const SuiteInput& input, const Arguments& arguments);

/// For a command whose operand is a suite: the arguments with that as the suite, and with its net.
Arguments with_net_of(const SuiteInput& input, Arguments arguments);

} // namespace tinct
