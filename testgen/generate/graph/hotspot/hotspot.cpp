#include "testgen/generate/graph/hotspot/hotspot.hpp"

#include "testgen/generate/graph/hotspot/test_walker.hpp"

namespace tinct {

TestPaths hotspot_tests(const Condensation& condensation, const Items& items, Context& context) {
    TestWalker walker(condensation, items);
    TestPaths tests;
    while (!walker.covered_set().is_complete()) {
        tests.push_back(walker.best_test());
        context.report({Progress::Activity::Generating, walker.covered_set().count(), items.count});
    }
    if (items.has_scattered()) {
        drop_redundant(tests, items);
    }
    return tests;
}

} // namespace tinct
