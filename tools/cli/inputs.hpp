#pragma once

// The suites that the command line names, and their nets.

#include "testgen/api/common/test_setup.hpp"
#include "tools/cli/job.hpp"

namespace tinct {

SuiteInput read_suite_input(const std::string& file);

/// With only the tests that `--variant`, `--test`, `--filter` and `--shard` leave.
SuiteInput read_chosen_tests(const std::string& file, const Arguments& arguments);

/// For a command whose operand is a suite: the arguments with that as the suite, and with its net.
Arguments with_net_of(const SuiteInput& input, Arguments arguments);

/// With the options about what tests observe and ask for.
TestSetup test_setup_of(const Job& job, SuiteInput suite);

} // namespace tinct
