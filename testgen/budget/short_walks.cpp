#include "testgen/budget/short_walks.hpp"

#include <algorithm>
#include <unordered_set>

namespace tinct {
namespace {

/// How far a test looks for its next item. Any that it misses gets a test of its own.
constexpr std::size_t near_states = 256;

class ShortWalker {
public:
    ShortWalker(const Terrain& terrain, const ShortestTests& shortest, Tally& tally)
        : terrain_(terrain), graph_(terrain.graph), shortest_(shortest), tally_(tally) {}

    TestPath around(ItemId item, std::uint64_t room) {
        const auto& [site, length] = shortest_.to(item);
        Trace walk;
        tally_.items().visit_state(site.state, [&](ItemId met) { tally_.cover(met); });
        if (site.arc != none) {
            take(site.arc, walk);
        }
        lead_back(site.state, room - length + shortest_.depth(site.state), walk);
        std::reverse(walk.begin(), walk.end());
        for (Trace more; !(more = way_on(end_of(graph_, walk), room - walk.size())).empty();) {
            std::ranges::for_each(more, [&](ArcId arc) { take(arc, walk); });
        }
        TestPath test = terrain_.endings.finish(std::move(walk));
        tally_.add(test.arcs);
        return test;
    }

private:
    void take(ArcId arc, Trace& walk) {
        walk.push_back(arc);
        tally_.items().visit_step(arc, [&](ItemId item) { tally_.cover(item); });
    }

    /// Goes against the arcs to the initial state, in at most `room` steps.
    void lead_back(StateId state, std::uint64_t room, Trace& walk) {
        for (; room > 0; --room) {
            const IncomingArc* best = nullptr;
            for (const IncomingArc& arc : terrain_.incoming[state]) {
                const std::uint32_t depth = shortest_.depth(arc.source);
                if (depth < room &&
                    tally_.open_on_arc(arc.arc) + tally_.open_on_state(arc.source) > 0) {
                    best = &arc;
                    break;
                }
                best = best == nullptr && depth < shortest_.depth(state) ? &arc : best;
            }
            if (best == nullptr) {
                return;
            }
            take(best->arc, walk);
            state = best->source;
            tally_.items().visit_state(state, [&](ItemId item) { tally_.cover(item); });
        }
    }

    /// The way to the nearest open item after which the test can still finish. Empty if none is
    /// near.
    Trace way_on(StateId start, std::uint64_t room) const {
        std::vector<Visit> queue{{start, none, 0, 0}};
        std::unordered_set<StateId> seen{start};
        for (std::size_t next = 0; next < std::min(queue.size(), near_states); ++next) {
            const Visit from = queue[next];
            for (const ArcId arc : graph_.arcs_of(from.state)) {
                const Visit to{graph_.target(arc), arc, next, from.steps + 1};
                const bool gains = tally_.open_on_arc(arc) + tally_.open_on_state(to.state) > 0;
                if (gains && to.steps + terrain_.endings.distance(to.state) <= room) {
                    return way_to(to, queue);
                }
                if (to.steps < room && seen.insert(to.state).second) {
                    queue.push_back(to);
                }
            }
        }
        return {};
    }

    struct Visit {
        StateId state;
        ArcId arrival;
        std::size_t previous;
        std::uint64_t steps;
    };

    static Trace way_to(Visit visit, const std::vector<Visit>& queue) {
        Trace way(visit.steps);
        for (; visit.steps > 0; visit = queue[visit.previous]) {
            way[visit.steps - 1] = visit.arrival;
        }
        return way;
    }

    const Terrain& terrain_;
    const StateGraph& graph_;
    const ShortestTests& shortest_;
    Tally& tally_;
};

} // namespace

TestPaths short_walks(const Terrain& terrain, const ShortestTests& shortest, Tally& tally,
                      Budget& budget) {
    // The items with the least slack come first, since the others fit in on the way more easily.
    std::vector<ItemId> order(tally.items().count);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(),
                             [&](ItemId item) { return shortest.to(item).length; });
    ShortWalker walker(terrain, shortest, tally);
    TestPaths tests;
    for (const ItemId item : order) {
        if (budget.tests > 0 && !tally.covered()[item] &&
            shortest.to(item).length <= budget.room()) {
            tests.push_back(walker.around(item, budget.room()));
            budget.spend(1, tests.back().arcs.size());
        }
    }
    return tests;
}

} // namespace tinct
