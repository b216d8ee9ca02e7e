#include "statespace/search/explore.hpp"
#include "statespace/search/graph_builder.hpp"

#include <algorithm>

namespace tinct {
namespace {

/// A test has failed to give an answer.
struct FailureAt {
    StateId state;
    InputError error;
};

/// Adds to what is known the first state of the slice that passes each test that is still open.
std::vector<StateId> test_slice(const PreparedNet& net, const GraphBuilder& builder, IdRange slice,
                                const std::vector<SituationTest>& tests,
                                const std::vector<StateId>& before, Context& context) {
    std::vector<StateId> nearest = before;
    std::mutex mutex;
    context.workers().for_ranges(
        slice.size(), [&](std::size_t begin, std::size_t end, unsigned /*worker*/) {
            Evaluator evaluator(net);
            std::vector<StateId> found = before;
            std::vector<Event> enabled;
            for (const StateId state : IdRange(slice.first() + begin, slice.first() + end)) {
                builder.list_enabled(state - slice.first(), enabled);
                Situation situation(enabled, [&] { return builder.marking(state); });
                for (std::size_t test = 0; test < tests.size(); ++test) {
                    try {
                        if (before[test] == none && tests[test](situation, evaluator)) {
                            found[test] = std::min(found[test], state);
                        }
                    } catch (const InputError& error) {
                        throw FailureAt{state, error};
                    }
                }
            }
            const std::lock_guard lock(mutex);
            std::ranges::transform(nearest, found, nearest.begin(), std::ranges::min);
        });
    return nearest;
}

} // namespace

ReachabilityResult find_markings(const NetPointer& net, const std::vector<SituationTest>& tests,
                                 const SearchOptions& options, Context& context) {
    GraphBuilder builder(net, options, context, GraphBuilder::Shape::Tree);
    std::vector<StateId> nearest(tests.size(), none);
    const auto has_open_test = [&] {
        return std::ranges::count(nearest, none) > 0;
    };
    Watchdog watchdog = context.lenient_watchdog();
    bool is_all_tested = true;
    try {
        while (!builder.is_done() && has_open_test() && is_all_tested) {
            const IdRange slice = builder.expand_slice();
            is_all_tested = watchdog.attempt(
                [&] { nearest = test_slice(*net, builder, slice, tests, nearest, context); });
        }
    } catch (const FailureAt& failure) {
        throw builder.finish().with_trace(failure.error, failure.state);
    }
    const ReducedGraph tree = builder.finish();
    context.reclaim_memory();
    ReachabilityResult reached{{}, tree.state_count()};
    if (has_open_test()) {
        reached.limit = is_all_tested ? tree.limit() : watchdog.reached();
        reached.growth = tree.fastest_growing();
    }
    for (const StateId state : nearest) {
        reached.runs.push_back(state == none ? std::nullopt : std::optional(tree.run_to(state)));
    }
    return reached;
}

} // namespace tinct
