#include "testgen/suite/first_tests.hpp"

namespace tinct {
namespace {

void keep_first_of(SuitePart& part, std::size_t most_steps) {
    std::size_t tests = 0;
    std::size_t table_entries = 0;
    for (; tests < part.tests.size() && part.tests[tests].steps.size() <= most_steps; ++tests) {
        most_steps -= part.tests[tests].steps.size();
        for (const std::uint32_t step : part.tests[tests].steps) {
            table_entries = std::max<std::size_t>(table_entries, step + 1);
        }
    }
    part.tests.resize(tests);
    part.steps.resize(table_entries);
    part.complete = false;
    part.certificate.reset();
}

} // namespace

std::size_t keep_first_tests(Suite& suite, std::size_t most_steps) {
    suite.is_partial = true;
    std::size_t tests = 0;
    for (SuitePart& part : suite.parts) {
        keep_first_of(part, most_steps / suite.parts.size());
        tests += part.tests.size();
    }
    return tests;
}

} // namespace tinct
