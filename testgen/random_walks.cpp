#include "testgen/random_walks.hpp"

#include "testgen/tally.hpp"

#include <random>
#include <unordered_set>

namespace tinct {
namespace {

constexpr std::uint64_t most_idle_steps = 1'000'000;
constexpr std::uint64_t patience_per_arc = 16;
/// Bounds the memory of a suite, however slowly it gains.
constexpr std::uint64_t most_steps = 100'000'000;

class RandomWalker {
public:
    RandomWalker(const Terrain& terrain, const Items& items, std::uint64_t seed)
        : terrain_(terrain), tally_(items), random_(seed) {}

    const Tally& tally() const { return tally_; }
    std::uint64_t walked_steps() const { return walked_steps_; }
    bool has_hope() const {
        return !tally_.is_complete() && idle_steps_ < most_idle_steps && steps_ < most_steps;
    }

    std::optional<TestPath> next_test(std::uint64_t room) {
        const Trace walk = wander(room);
        walked_steps_ += walk.size();
        std::optional<TestPath> test = tally_.useful_part(walk, terrain_.endings, room);
        idle_steps_ = test ? 0 : idle_steps_ + walk.size() + 1;
        if (test) {
            tally_.add(test->arcs);
            steps_ += test->arcs.size();
        }
        return test;
    }

private:
    /// A walk that could go on for ever stops once it has been idle for too long.
    Trace wander(std::uint64_t room) {
        const StateGraph& graph = terrain_.graph;
        const std::uint64_t patience =
            std::min<std::uint64_t>(most_idle_steps, patience_per_arc * graph.arc_count());
        std::unordered_set<ItemId> met;
        Trace walk;
        std::size_t useful_steps = 0;
        while (walk.size() < std::min({room, useful_steps + patience, most_steps})) {
            const IdRange arcs = graph.arcs_of(end_of(graph, walk));
            if (arcs.size() == 0) {
                break;
            }
            // The standard's distributions differ between libraries; its generators do not.
            walk.push_back(arcs.first() + static_cast<ArcId>(random_() % arcs.size()));
            tally_.items().visit_step(walk.back(), [&](ItemId item) {
                if (!tally_.covered()[item] && met.insert(item).second) {
                    useful_steps = walk.size();
                }
            });
        }
        return walk;
    }

    const Terrain& terrain_;
    Tally tally_;
    std::mt19937_64 random_;
    std::uint64_t idle_steps_ = 0;
    std::uint64_t walked_steps_ = 0;
    std::uint64_t steps_ = 0;
};

} // namespace

TestPaths random_tests(const Terrain& terrain, const Items& items, const Method& method,
                       const GenerationProgress& progress, std::uint64_t most_walked_steps) {
    RandomWalker walker(terrain, items, method.seed);
    TestPaths tests;
    for (Budget left = method.budget;
         left.tests > 0 && walker.has_hope() && walker.walked_steps() < most_walked_steps;) {
        if (std::optional<TestPath> test = walker.next_test(left.room())) {
            left.spend(1, test->arcs.size());
            tests.push_back(std::move(*test));
            progress.on_covered(walker.tally().count(), items.count);
        }
    }
    return tests;
}

} // namespace tinct
