#include "testgen/generate/graph/hotspot/test_walker.hpp"

#include <algorithm>

namespace tinct {
namespace {

/// Items that the net's text can list are few.
bool are_few(const Items& items) {
    return std::ranges::all_of(items.layers, [](const Items::Layer& layer) {
        return layer.count == 0 || layer.criterion->has_known_items();
    });
}

} // namespace

TestWalker::TestWalker(const Condensation& condensation, const Items& items)
    : condensation_(condensation), items_(items), replans_(are_few(items)),
      weights_(condensation, items), paths_(condensation, weights_),
      nearest_(condensation, weights_), router_(condensation) {}

TestPath TestWalker::best_test(const ArcPath& beginning) {
    begin(beginning);
    while (!follow(paths_.from(condensation_.component_of(state())))) {
    }
    return finish();
}

TestPath TestWalker::test_through(const ArcPath& exits) {
    begin({});
    for (const ArcId arc : exits) {
        leave_by(condensation_.graph.source(arc), arc);
    }
    return finish();
}

void TestWalker::begin(const ArcPath& beginning) {
    walk_ = beginning;
    useful_steps_ = walk_.size();
    weights_.add(walk_);
    tour_component();
}

/// Tells whether it came to the end of the path.
bool TestWalker::follow(const std::vector<Condensation::Exit>& path) {
    const std::size_t covered_before = covered_set().count();
    return std::ranges::all_of(path, [&](const Condensation::Exit& exit) {
        leave_by(exit.source, exit.arc);
        return !replans_ || covered_set().count() == covered_before;
    });
}

void TestWalker::leave_by(StateId source, ArcId arc) {
    ArcPath way = router_.between(state(), source);
    way.push_back(arc);
    take(way);
    tour_component();
}

void TestWalker::tour_component() {
    while (weights_.open_in(condensation_.component_of(state())) > 0) {
        take(nearest_.from(state()));
    }
}

void TestWalker::take(const ArcPath& arcs) {
    for (const ArcId arc : arcs) {
        walk_.push_back(arc);
        const std::size_t covered_before = covered_set().count();
        items_.visit_step(arc, [&](ItemId item) { weights_.cover(item); });
        useful_steps_ = covered_set().count() > covered_before ? walk_.size() : useful_steps_;
    }
}

TestPath TestWalker::finish() {
    walk_.resize(useful_steps_);
    return condensation_.endings.finish(walk_);
}

} // namespace tinct
