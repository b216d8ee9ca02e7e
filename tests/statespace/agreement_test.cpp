// The fast search against the reference explorer, and matching against enumeration.

#include "support/property.hpp"
#include "support/random_net.hpp"
#include "support/support.hpp"

#include "statespace/check/bounds.hpp"
#include "statespace/graph/state_pairs.hpp"
#include "statespace/graph/traces.hpp"
#include "statespace/search/reference_explorer.hpp"

#include <fmt/format.h>

namespace tinct::test {
namespace {

/// The listing of the graph, or the error.
std::string outcome_of(const std::function<StateGraph()>& search) {
    std::string text;
    const std::string error = error_of([&] { text = listing(search()); });
    return error.empty() ? text : error;
}

RC_GTEST_PROP(ParallelSearch, AgreesWithTheReferenceOnRandomNets, ()) {
    const std::string text = any_random_net();
    RC_LOG() << text;
    const NetPointer net = prepared(text);
    const auto limit = static_cast<std::size_t>(pick(1, 700));
    const auto threads = static_cast<unsigned>(pick(1, 3));
    RC_ASSERT(outcome_of([&] { return explored(net, threads, {limit}); }) ==
              outcome_of([&] { return explore_plainly(net, limit); }));
}

RC_GTEST_PROP(PackedMarkings, GiveChangesAndSinglePlacesAsWholeMarkingsDo, ()) {
    const std::string text = with_patterns(random_net());
    RC_LOG() << text;
    std::optional<StateGraph> found;
    RC_PRE(error_of([&] { found = explored(prepared(text), 1, {300}); }).empty());
    const StateGraph& graph = found.value();
    const auto other = static_cast<StateId>(pick(0, static_cast<int>(graph.state_count()) - 1));
    const std::vector<PlaceId> places{static_cast<PlaceId>(pick(0, 3)), 4};
    for (const StateId state : graph.states()) {
        const Marking marking = graph.marking(state);
        RC_ASSERT(graph.markings().change(other, state) ==
                  difference(graph.marking(other), marking));
        const Marking part = graph.markings().on_places(state, places);
        RC_ASSERT(part[places[0]] == marking[places[0]]);
        RC_ASSERT(part[places[1]] == marking[places[1]]);
    }
}

RC_GTEST_PROP(ParallelSearch, BoundsAndPairsAgreeWithTheReferenceOnRandomNets, ()) {
    const std::string text = any_random_net();
    RC_LOG() << text;
    const NetPointer net = prepared(text);
    std::optional<StateGraph> reference;
    RC_PRE(error_of([&] { reference = explore_plainly(net, 600); }).empty());
    const StateGraph graph = explored(net, 2, {600});
    Context context{on_threads(2)};
    const auto bounds_in = [&](const StateGraph& which) {
        std::string bounds;
        for (const auto& [most, fewest, upper, lower] : find_bounds(which, context)) {
            bounds +=
                fmt::format("{} {} {} {}\n", most, fewest, to_string(upper), to_string(lower));
        }
        return bounds;
    };
    RC_ASSERT(bounds_in(graph) == bounds_in(*reference));
    std::set<std::pair<StateId, StateId>> pairs;
    for (const ArcId arc : graph.arcs()) {
        pairs.emplace(graph.source(arc), graph.target(arc));
    }
    RC_ASSERT(count_state_pairs(graph, context) == pairs.size());
}

RC_GTEST_PROP(ExploreAround, NumbersBreadthFirstAndExpandsTheGivenMarkings, ()) {
    const std::string text = with_patterns(random_net());
    RC_LOG() << text;
    const NetPointer net = prepared(text);
    const auto lazy = std::make_shared<LazyGraph>(*net);
    std::vector<StateId> states;
    std::vector<Marking> walk;
    const auto take_steps = [&] {
        for (StateId state = initial_state; walk.size() < 8 && lazy->arcs_of(state).size() > 0;) {
            states.push_back(state);
            walk.push_back(lazy->marking(state));
            const IdRange arcs = lazy->arcs_of(state);
            RC_PRE(arcs.size() <= 1000);
            state = lazy->target(arcs.first() + static_cast<ArcId>(pick(0, 99)) % arcs.size());
        }
    };
    RC_PRE(error_of(take_steps).empty());
    std::optional<StateGraph> graph;
    const auto most = static_cast<std::size_t>(pick(1, 20));
    RC_PRE(error_of([&] { graph = explore_around(net, lazy, states, most); }).empty());

    const ShortestPaths traces(*graph);
    std::size_t depth = 0;
    for (const StateId state : graph->states()) {
        const ArcPath trace = traces.to(state);
        RC_ASSERT(trace.size() >= depth);
        depth = trace.size();
        RC_ASSERT(replay(*graph, trace).last == graph->marking(state));
        RC_ASSERT(graph->is_expanded(state) ||
                  std::ranges::count(walk, graph->marking(state)) == 0);
        RC_ASSERT(graph->is_expanded(state) || !(graph->is_complete() || graph->is_dead(state)));
    }
}

RC_GTEST_PROP(Binding, MatchingFindsWhatEnumerationFinds, ()) {
    const std::string text = random_net();
    RC_LOG() << text;
    std::string matched;
    RC_PRE(error_of([&] {
               matched = listing(explored(prepared(with_patterns(text)), 1, {60}));
           }).empty());
    RC_ASSERT(matched == listing(explored(prepared(without_patterns(text)), 1, {60})));
}

TEST(ParallelSearch, GivesTheReferenceGraphAtAnyThreadCount) {
    for (const NetPointer& net :
         {bundled_net("trolleys", {"CPN2"}), bundled_net("manufacturing")}) {
        const std::string expected = listing(explore_plainly(net));
        for (const unsigned threads : {1U, 2U, 8U}) {
            EXPECT_TRUE(listing(explored(net, threads)) == expected) << threads << " threads";
        }
    }
}

} // namespace
} // namespace tinct::test
