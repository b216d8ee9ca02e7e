#include "support/graph_net.hpp"
#include "support/property.hpp"
#include "support/support.hpp"

#include "testgen/coverage/coverage.hpp"

#include <set>

namespace tinct::test {
namespace {

using ItemSet = std::uint32_t;

ItemSet with(ItemSet set, ItemId item) {
    return item == none ? set : set | (1U << item);
}

/// The most items outside `covered` that any walk meets, by trying all of them.
int best_gain(const StateGraph& graph, const Items& items, ItemSet covered) {
    std::set<std::pair<StateId, ItemSet>> seen;
    std::vector<std::pair<StateId, ItemSet>> pending{
        {initial_state, with(covered, items.of_state(0))}};
    int best = 0;
    while (!pending.empty()) {
        const auto [state, met] = pending.back();
        pending.pop_back();
        if (!seen.emplace(state, met).second) {
            continue;
        }
        best = std::max(best, std::popcount(met & ~covered));
        for (const ArcId arc : graph.arcs_of(state)) {
            const StateId target = graph.target(arc);
            pending.emplace_back(target,
                                 with(with(met, items.of_arc(arc)), items.of_state(target)));
        }
    }
    return best;
}

std::string random_graph_net() {
    const int nodes = pick(1, 7);
    const bool is_acyclic = pick(0, 1) == 0;
    Edges edges;
    for (int count = pick(1, 12); count > 0; --count) {
        const int from = pick(0, std::min(nodes - 1, static_cast<int>(edges.size()) / 2));
        edges.emplace_back(from, pick(is_acyclic ? from + 1 : 0, nodes));
    }
    return graph_net(edges, pick(0, 1) == 0 ? std::vector<int>{} : std::vector{pick(0, nodes)});
}

RC_GTEST_PROP(Hotspot, EachPickIsABestOne, ()) {
    const std::string text = random_graph_net();
    RC_LOG() << text;
    const StateGraph graph = explored(text);
    Workers workers(1);
    const Terrain terrain(graph, workers);
    for (const char* name : {"pairs", "arcs", "states", "deadlocks", "Even", "events"}) {
        const Criterion criterion = find_criterion(graph.net(), name);
        const Items items = find_items(graph, criterion, workers);
        ItemSet covered = 0;
        for (const TestPath& test : hotspot_tests(terrain, criterion, items)) {
            ItemSet met = with(covered, items.of_state(initial_state));
            for (const ArcId arc : test.arcs) {
                met = with(with(met, items.of_arc(arc)), items.of_state(graph.target(arc)));
            }
            RC_ASSERT(met != covered);
            // Dropping a redundant test changes what was uncovered when the later ones were picked.
            RC_ASSERT(criterion.kind == Criterion::Kind::Events ||
                      std::popcount(met & ~covered) == best_gain(graph, items, covered));
            covered = met;
        }
        RC_ASSERT(static_cast<std::size_t>(std::popcount(covered)) == items.count);
    }
}

/// Generates, and has the checker confirm the figures.
GeneratedPart checked_suite(const NetPointer& net, const std::string& criterion) {
    Workers workers(1);
    GeneratedPart generated = generate(net, {}, criterion, {}, workers);
    const Coverage coverage = measure_coverage(net, generated.part, criterion, {}, workers);
    if (!coverage.invalid_tests.empty() || !coverage.figures.is_complete() ||
        coverage.figures.covered != generated.figures.covered) {
        throw std::logic_error("the checker does not confirm the suite for " + criterion);
    }
    return generated;
}

RC_GTEST_PROP(Hotspot, TheCheckerConfirmsEverySuite, ()) {
    const std::string text = random_graph_net();
    RC_LOG() << text;
    const NetPointer net = prepared(text);
    for (const char* name :
         {"transitions", "events", "states", "pairs", "arcs", "deadlocks", "Even"}) {
        RC_ASSERT(checked_suite(net, name).part.complete);
    }
}

/// Each test as its transitions and its ending.
std::vector<std::string> tests_of(const std::string& net, const std::string& criterion = "pairs") {
    const SuitePart part = checked_suite(prepared(net), criterion).part;
    std::vector<std::string> tests;
    for (const SuiteTest& test : part.tests) {
        std::string text;
        for (const std::uint32_t step : test.steps) {
            text += part.steps[step].transition + " ";
        }
        tests.push_back(text + std::string(to_string(test.ending)));
    }
    return tests;
}

TEST(Hotspot, ATestGoesOnToAFinalMarkingRatherThanANearerDeadlock) {
    EXPECT_THAT(tests_of(graph_net({{0, 1}, {1, 2}, {9, 9}, {1, 3}, {9, 9}, {3, 4}}, {4}), "Even"),
                ElementsAre("E0 E3 E5 final"));
}

TEST(Hotspot, ATestThatCannotFinishIsFlagged) {
    EXPECT_THAT(tests_of(graph_net({{0, 1}, {1, 2}, {9, 9}, {0, 3}}, {3}), "Even"),
                ElementsAre("E0 E1 deadlock"));
}

TEST(Hotspot, WithNoWayOutATestEndsAfterItsLastItem) {
    EXPECT_THAT(tests_of(graph_net({{0, 1}, {1, 2}, {2, 1}})), ElementsAre("E0 E1 E2 open"));
    EXPECT_THAT(tests_of(graph_net({{0, 0}})), ElementsAre("E0 open"));
}

TEST(Hotspot, ADeadInitialMarkingHasOneStateAndNoPair) {
    EXPECT_THAT(tests_of("place P;"), IsEmpty());
    EXPECT_THAT(tests_of("place P;", "states"), ElementsAre("deadlock"));
}

TEST(Hotspot, TwoEventsBetweenTwoMarkingsAreOnePairButTwoArcs) {
    const std::string net = graph_net({{9, 9}, {0, 1}, {0, 1}});
    EXPECT_THAT(tests_of(net), ElementsAre("E1 deadlock"));
    EXPECT_THAT(tests_of(net, "arcs"), ElementsAre("E1 deadlock", "E2 deadlock"));
    EXPECT_THAT(tests_of(net, "Even"), ElementsAre("E2 deadlock"));
}

TEST(Hotspot, WhatNeverOccursIsNamedAndNotCounted) {
    const NetPointer net = prepared(graph_net({{9, 9}, {0, 1}}));
    const GeneratedPart transitions = checked_suite(net, "transitions");
    EXPECT_EQ(transitions.figures.items, 1);
    EXPECT_THAT(transitions.never_occurring, ElementsAre("E0"));
    EXPECT_THAT(checked_suite(net, "Even").never_occurring, ElementsAre("Even"));
}

TEST(Hotspot, LeavesALargeComponentByEveryExit) {
    const NetPointer net = prepared(R"(
        var m, n : int; colset Pair = product int * int;
        place Start = 1; place P : Pair; place Out : Pair;
        transition Enter in Start out P : (20, 20);
        transition EnterElsewhere in Start out P : (3, 7);
        transition Right in P : (m, n) out P : ((m + 1) mod 40, n);
        transition Up in P : (m, n) out P : (m, (n + 1) mod 40);
        transition Leave in P : (m, n) out Out : (m, n);
        goal Late = EnterElsewhere, Leave;)");
    EXPECT_EQ(checked_suite(net, "Late").figures.tests, 1600);
}

TEST(Hotspot, CoversTheManufacturingCellByEveryCriterion) {
    for (const char* variant : {"Full", "FullRepeating", "Assigned", "AssignedRepeating"}) {
        for (const char* criterion : {"transitions", "events", "states", "pairs", "deadlocks"}) {
            EXPECT_TRUE(
                checked_suite(bundled_net("manufacturing", {variant}), criterion).part.complete);
        }
    }
}

TEST(Hotspot, TrolleySuitesAreWithinFivePercentOfThePrototype) {
    const std::vector<std::tuple<std::string, std::string, double>> expected{
        {"CPN0", "pairs", 182}, {"CPN1", "pairs", 231}, {"CPN1", "R1", 68},
        {"CPN2", "pairs", 954}, {"CPN2", "R2", 344},    {"CPN3", "pairs", 13047},
        {"CPN3", "R3", 2787}};
    for (const auto& [variant, criterion, tests] : expected) {
        const SuiteFigures figures =
            checked_suite(bundled_net("trolleys", {variant}), criterion).figures;
        EXPECT_NEAR(static_cast<double>(figures.tests), tests, 0.05 * tests)
            << variant << criterion;
        EXPECT_EQ(figures.deadlock_endings, 0);
    }
}

} // namespace
} // namespace tinct::test
