#include "testgen/generate/walks/random_walks.hpp"

#include "testgen/criteria/covered_set.hpp"

#include "statespace/search/walk.hpp"

#include <random>
#include <unordered_set>

namespace tinct {
namespace {

constexpr std::uint64_t most_idle_steps = 1'000'000;
constexpr std::uint64_t patience_per_arc = 16;
/// Bounds the memory of a suite, however slowly it gains.
constexpr std::uint64_t most_steps = 100'000'000;

/// Stops a walk that could go on for ever, once it has met no new item for too long.
class PatientGuide : public Guide {
public:
    PatientGuide(const CoveredSet& covered_set, std::uint64_t patience)
        : covered_set_(covered_set), patience_(patience) {}

    bool has_arrived(const PathEnd<const StateGraph>& end) const {
        return end.path.size() >= useful_steps_ + patience_;
    }

    void take(PathEnd<const StateGraph>& end, ArcId arc) {
        end.path.push_back(arc);
        covered_set_.items().visit_step(arc, [&](ItemId item) {
            if (!covered_set_.covered()[item] && met_.insert(item).second) {
                useful_steps_ = end.path.size();
            }
        });
    }

private:
    const CoveredSet& covered_set_;
    std::uint64_t patience_;
    std::unordered_set<ItemId> met_;
    std::uint64_t useful_steps_ = 0;
};

class RandomTests {
public:
    RandomTests(const Condensation& condensation, const Items& items, std::uint64_t seed)
        : condensation_(condensation), covered_set_(items), random_(seed) {}

    const CoveredSet& covered_set() const { return covered_set_; }
    std::uint64_t walked_steps() const { return walked_steps_; }
    bool has_hope() const {
        return !covered_set_.is_complete() && idle_steps_ < most_idle_steps && steps_ < most_steps;
    }

    std::optional<TestPath> next_test(std::uint64_t room) {
        const ArcPath walk = wander(room);
        walked_steps_ += walk.size();
        std::optional<TestPath> test = covered_set_.useful_part(walk, condensation_.endings, room);
        idle_steps_ = test ? 0 : idle_steps_ + walk.size() + 1;
        if (test) {
            covered_set_.add(test->arcs);
            steps_ += test->arcs.size();
        }
        return test;
    }

private:
    ArcPath wander(std::uint64_t room) {
        const StateGraph& graph = condensation_.graph;
        PathEnd end(graph, random_);
        PatientGuide guide(
            covered_set_,
            std::min<std::uint64_t>(most_idle_steps, patience_per_arc * graph.arc_count()));
        walk(end, guide, std::min(room, most_steps));
        return std::move(end.path);
    }

    const Condensation& condensation_;
    CoveredSet covered_set_;
    std::mt19937_64 random_;
    std::uint64_t idle_steps_ = 0;
    std::uint64_t walked_steps_ = 0;
    std::uint64_t steps_ = 0;
};

} // namespace

TestPaths random_tests(const Condensation& condensation, const Items& items, const Method& method,
                       Context& context, std::uint64_t most_walked_steps) {
    RandomTests walker(condensation, items, method.seed);
    TestPaths tests;
    for (Budget left = method.budget;
         left.tests > 0 && walker.has_hope() && walker.walked_steps() < most_walked_steps;) {
        if (std::optional<TestPath> test = walker.next_test(left.room())) {
            left.spend(1, test->arcs.size());
            tests.push_back(std::move(*test));
            context.report(
                {Progress::Activity::Generating, walker.covered_set().count(), items.count});
        }
    }
    return tests;
}

} // namespace tinct
