#include "testgen/hotspot/hotspot.hpp"

#include "testgen/hotspot/test_walker.hpp"

namespace tinct {

TestPaths hotspot_tests(const Terrain& terrain, const Items& items,
                        const GenerationProgress& progress) {
    TestWalker walker(terrain, items);
    TestPaths tests;
    while (!walker.tally().is_complete()) {
        tests.push_back(walker.best_test());
        progress.on_covered(walker.tally().count(), items.count);
    }
    if (items.has_scattered()) {
        drop_redundant(tests, items);
    }
    return tests;
}

} // namespace tinct
