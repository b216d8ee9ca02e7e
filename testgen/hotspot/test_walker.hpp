#pragma once

#include "testgen/hotspot/heaviest_paths.hpp"
#include "testgen/hotspot/nearest_item.hpp"
#include "testgen/router.hpp"

namespace tinct {

/// Makes tests that go from component to component, with a tour of the open items in each.
class TestWalker {
public:
    TestWalker(const Terrain& terrain, const Items& items);

    const Tally& tally() const { return ledger_.tally(); }
    /// Counts a test that was made elsewhere.
    void note(const TestPath& test) { ledger_.add(test.arcs); }

    /// The test that begins with these steps, and then covers the most open items.
    TestPath best_test(const Trace& beginning = {});
    /// The test that leaves its components by these arcs.
    TestPath test_through(const Trace& exits);

private:
    void begin(const Trace& beginning);
    bool follow(const std::vector<Terrain::Exit>& path);
    void leave_by(StateId source, ArcId arc);
    void tour_component();
    void take(const Trace& arcs);
    TestPath finish();

    StateId state() const { return end_of(terrain_.graph, walk_); }

    const Terrain& terrain_;
    const Items& items_;
    /// Replanning after each new item corrects weights that counted it twice. It can cost a pass
    /// over the graph each time, so it suits criteria with few items.
    bool replans_;
    Ledger ledger_;
    HeaviestPaths paths_;
    NearestItem nearest_;
    Router router_;
    Trace walk_;
    std::size_t useful_steps_ = 0;
};

} // namespace tinct
