#include "testgen/hotspot/hotspot.hpp"

#include "testgen/hotspot/heaviest_paths.hpp"
#include "testgen/hotspot/nearest_item.hpp"
#include "testgen/router.hpp"

#include <algorithm>
#include <set>

namespace tinct {
namespace {

class TestWalker {
public:
    /// Replanning after each new item corrects weights that counted it twice. It can cost a pass
    /// over the graph each time, so it suits criteria with few items.
    TestWalker(const Terrain& terrain, const Items& items, bool replans)
        : terrain_(terrain), items_(items), replans_(replans), ledger_(terrain, items),
          paths_(terrain, ledger_), nearest_(terrain, ledger_), router_(terrain) {}

    std::size_t covered_count() const { return ledger_.covered_count(); }

    TestPath next_test() {
        walk_.clear();
        useful_steps_ = 0;
        state_ = initial_state;
        ledger_.cover(items_.of_state(initial_state));
        tour_component();
        while (!follow(paths_.from(terrain_.component_of(state_)))) {
        }
        walk_.resize(useful_steps_);
        return terrain_.endings.finish(walk_);
    }

private:
    /// Tells whether it came to the end of the path.
    bool follow(const std::vector<Terrain::Exit>& path) {
        const std::size_t covered_before = covered_count();
        return std::ranges::all_of(path, [&](const Terrain::Exit& exit) {
            take(router_.between(state_, exit.source));
            take(exit.arc);
            tour_component();
            return !replans_ || covered_count() == covered_before;
        });
    }

    void tour_component() {
        while (ledger_.open_in(terrain_.component_of(state_)) > 0) {
            take(nearest_.from(state_));
        }
    }

    void take(const Trace& arcs) {
        for (const ArcId arc : arcs) {
            take(arc);
        }
    }

    void take(ArcId arc) {
        walk_.push_back(arc);
        state_ = terrain_.graph.target(arc);
        const bool new_arc = ledger_.cover(items_.of_arc(arc));
        const bool new_state = ledger_.cover(items_.of_state(state_));
        useful_steps_ = new_arc || new_state ? walk_.size() : useful_steps_;
    }

    const Terrain& terrain_;
    const Items& items_;
    bool replans_;
    Ledger ledger_;
    HeaviestPaths paths_;
    NearestItem nearest_;
    Router router_;
    Trace walk_;
    std::size_t useful_steps_ = 0;
    StateId state_ = initial_state;
};

std::set<ItemId> items_on(const TestPath& test, const Items& items) {
    std::set<ItemId> met;
    for (const ArcId arc : test.arcs) {
        met.insert(items.of_arc(arc));
    }
    return met;
}

/// For criteria in which every arc has an item.
void drop_redundant(std::vector<TestPath>& tests, const Items& items) {
    std::vector<std::uint32_t> coverers(items.count);
    for (const TestPath& test : tests) {
        for (const ItemId item : items_on(test, items)) {
            ++coverers[item];
        }
    }
    std::vector<TestPath> needed;
    for (TestPath& test : tests) {
        const std::set<ItemId> met = items_on(test, items);
        if (std::ranges::any_of(met, [&](ItemId item) { return coverers[item] == 1; })) {
            needed.push_back(std::move(test));
            continue;
        }
        for (const ItemId item : met) {
            --coverers[item];
        }
    }
    tests = std::move(needed);
}

} // namespace

std::vector<TestPath> hotspot_tests(const Terrain& terrain, const Criterion& criterion,
                                    const Items& items, const GenerationProgress& progress) {
    const bool covers_transitions = criterion.kind == Criterion::Kind::Transitions;
    TestWalker walker(terrain, items, covers_transitions);
    std::vector<TestPath> tests;
    while (walker.covered_count() < items.count) {
        tests.push_back(walker.next_test());
        if (progress) {
            progress(walker.covered_count(), items.count);
        }
    }
    if (covers_transitions || criterion.kind == Criterion::Kind::Events) {
        drop_redundant(tests, items);
    }
    return tests;
}

} // namespace tinct
