#pragma once

#include "testgen/suite/suite.hpp"

namespace tinct {

/// The suite that a request is about.
struct SuiteInput {
    Suite suite;
    /// Where it was read from. Messages name it.
    std::string file;
    /// A shard may be left without tests.
    bool is_shard = false;

    /// The net that it points to.
    std::string net_file() const;
};

/// Which of a suite's tests are wanted. An empty member rules out none.
struct TestChoice {
    std::string variant = {};
    /// A test is wanted if it has one of these names, or matches one of these shell patterns.
    std::vector<std::string> names = {};
    std::vector<std::string> patterns = {};
    /// "K/N" takes the Kth of every N tests.
    std::string shard = {};
};

/// Refuses a variant, a name or a pattern that the suite does not have.
SuiteInput chosen_tests(SuiteInput input, const TestChoice& choice);

/// Keeps the suite's parts for the variant. If it has none, all parts are kept.
void keep_chosen_parts(Suite& suite, const std::string& variant);

std::vector<std::string> test_names(const Suite& suite);

/// The part that holds the suite's only test. `alternative` ends the hint when there are more.
const SuitePart& part_of_only_test(const SuiteInput& input, const std::string& alternative = {});

} // namespace tinct
