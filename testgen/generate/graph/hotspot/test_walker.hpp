#pragma once

#include "testgen/generate/graph/hotspot/heaviest_paths.hpp"
#include "testgen/generate/graph/hotspot/nearest_item.hpp"
#include "testgen/generate/graph/router.hpp"

namespace tinct {

/// Makes tests that go from component to component, with a tour of the open items in each.
class TestWalker {
public:
    TestWalker(const Condensation& condensation, const Items& items);

    const CoveredSet& covered_set() const { return weights_.covered_set(); }
    /// Counts a test that was made elsewhere.
    void note(const TestPath& test) { weights_.add(test.arcs); }

    /// The test that begins with these steps, and then covers the most open items.
    TestPath best_test(const ArcPath& beginning = {});
    /// The test that leaves its components by these arcs.
    TestPath test_through(const ArcPath& exits);

private:
    void begin(const ArcPath& beginning);
    bool follow(const std::vector<Condensation::Exit>& path);
    void leave_by(StateId source, ArcId arc);
    void tour_component();
    void take(const ArcPath& arcs);
    TestPath finish();

    StateId state() const { return end_of(condensation_.graph, walk_); }

    const Condensation& condensation_;
    const Items& items_;
    /// Replanning after each new item corrects weights that counted it twice. It can cost a pass
    /// over the graph each time, so it suits criteria with few items.
    bool replans_;
    ComponentWeights weights_;
    HeaviestPaths paths_;
    NearestItem nearest_;
    Router router_;
    ArcPath walk_;
    std::size_t useful_steps_ = 0;
};

} // namespace tinct
