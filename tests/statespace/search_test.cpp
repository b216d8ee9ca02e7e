#include "support/support.hpp"

#include "statespace/check/summary.hpp"

namespace tinct::test {
namespace {

StateCount counted(const std::string& text, unsigned threads, const SearchOptions& options = {}) {
    Context context{on_threads(threads)};
    return count_states(prepared(text), options, context);
}

Summary summary_of(const std::string& text) {
    Context context{on_threads(2)};
    return summarise(explored(text), context);
}

/// Three counters from 0 to 39: one as a count of tokens, and two as colours that keep appearing.
const std::string cube = R"(
    var n : int;
    place Left = 39; place Used; place A : int = 0; place B : int = 0;
    transition Use in Left out Used;
    transition StepA [n < 39] in A : n out A : n + 1;
    transition StepB [n < 39] in B : n out B : n + 1;)";

const std::string endless = "place P; place Q; transition A out P; transition B out Q;";

TEST(ParallelSearch, GrowsTheStoreAndWidensTheLayout) {
    for (const unsigned threads : {1U, 4U}) {
        const StateCount count = counted(cube, threads);
        EXPECT_EQ(count.states, 40 * 40 * 40);
        EXPECT_EQ(count.arcs, 3 * 39 * 40 * 40);
        EXPECT_EQ(count.dead_markings, 1);
        EXPECT_EQ(explored(prepared(cube), threads).arc_count(), count.arcs);
    }
}

TEST(ParallelSearch, KeepsOpenEndedColoursSparsely) {
    const StateCount count = counted(R"(
        var n : int; place P : int = 2`0; place Q : int = 0;
        transition Step [n < 299] in P : n out P : n + 1;
        transition Flip in Q : n out Q : 1 - n;)",
                                     3);
    EXPECT_EQ(count.states, 2 * (300 * 301 / 2));
}

TEST(Search, SurvivesEventsThatNeverRepeat) {
    const StateCount count = counted(
        "var n : int; place P : int = 0; transition T [n < 450000] in P : n out P : n + 1;", 1);
    EXPECT_EQ(count.states, 450001);
}

TEST(Search, HandlesANetWithNothingInIt) {
    EXPECT_EQ(listing(explored("")), "limit: none\n0:\n");
    EXPECT_EQ(listing(explored("transition T;")), "limit: none\n0:\n  0 T -> 0\n");
}

TEST(ParallelSearch, TheLimitOnStatesGivesTheSameFiguresAtAnyThreadCount) {
    const StateCount alone = counted(cube, 1, {20000});
    const StateCount together = counted(cube, 4, {20000});
    EXPECT_EQ(alone.limit, Limit::States);
    EXPECT_EQ(alone.states, 20000);
    EXPECT_EQ(std::tie(alone.states, alone.arcs), std::tie(together.states, together.arcs));
}

TEST(Search, ALimitThatIsJustEnoughLeavesItComplete) {
    const std::string net = "place P = 4; transition T in P;";
    EXPECT_EQ(counted(net, 1, {5}).limit, Limit::None);
    EXPECT_EQ(counted(net, 1, {4}).limit, Limit::States);
    EXPECT_TRUE(explored(prepared(net), 1, {5}).is_complete());
    const StateGraph partial = explored(prepared(net), 1, {4});
    EXPECT_EQ(partial.limit(), Limit::States);
    EXPECT_FALSE(partial.is_dead(3)) << "a state that was not expanded is not known to be dead";
}

TEST(ParallelSearch, StopsAtTimeMemoryAndInterrupt) {
    const std::atomic<bool> pressed = true;
    const auto soon = std::chrono::steady_clock::now() + std::chrono::milliseconds(50);
    const std::vector<std::pair<Limits, Limit>> cases{{{.deadline = soon}, Limit::Time},
                                                      {{.max_memory = 1000}, Limit::Memory},
                                                      {{.interrupt = &pressed}, Limit::Interrupt}};
    for (const auto& [limits, limit] : cases) {
        Context context(on_threads(2, limits));
        EXPECT_EQ(count_states(prepared(endless), {}, context).limit, limit);
        EXPECT_EQ(explore(prepared(endless), {}, context).limit(), limit);
    }
}

TEST(Search, StopsInTheMiddleOfASlowMarking) {
    const auto soon = std::chrono::steady_clock::now() + std::chrono::milliseconds(50);
    const std::string net = "colset S = int with 1..100000; var x : S;"
                            "fun fib n = if n < 2 then n else fib (n - 1) + fib (n - 2);"
                            "transition T [fib (22 + x mod 2) = 0];";
    Context context(on_threads(1, {.deadline = soon}));
    EXPECT_EQ(count_states(prepared(net), {}, context).limit, Limit::Time);
}

TEST(ParallelSearch, ReportsTheSameErrorAtAnyThreadCountAndWhenOnlyCounting) {
    const std::string net = cube + "var m : int; transition Bad [100 div (m + n - 30) > 200]"
                                   "read A : m read B : n;";
    const std::string expected = error_in(net);
    EXPECT_THAT(expected, HasSubstr("after 30 steps"));
    EXPECT_EQ(error_of([&] { explored(prepared(net), 8); }), expected);
    EXPECT_EQ(error_of([&] { counted(net, 2); }), expected);
}

TEST(Summary, CountsParallelArcsAsOnePair) {
    const Summary summary = summary_of("place P = 1; place Q; transition A in P; transition B in P;"
                                       "transition Never in Q; goal G = A, B;");
    EXPECT_EQ(summary.state_pairs, 1);
    EXPECT_THAT(summary.goal_pairs, ElementsAre(1));
    EXPECT_THAT(summary.unseen_transitions, ElementsAre(2));
}

TEST(Summary, GoalsSeeTheMarkingsBeforeAndAfter) {
    const Summary summary = summary_of(R"(
        var n : int; place P : int = 0;
        transition Up [n < 3] in P : n out P : n + 1;
        transition Reset [n > 0] in P : n out P : 0;
        goal Falls = where hd P' < hd P;
        goal Top = Up where P' == 1`3, Reset where n = 3;)");
    EXPECT_THAT(summary.goal_pairs, ElementsAre(3, 2));
    EXPECT_EQ(summary.components.count, 1);
}

TEST(Summary, ADeadMarkingIsADeadlockUnlessItIsFinal) {
    const std::string net =
        "place P = 1; place Good; transition A in P out Good; transition B in P;";
    EXPECT_EQ(summary_of(net).dead_markings.deadlocks.size(), 2);
    EXPECT_THAT(summary_of(net + "final size Good = 1;").dead_markings.deadlocks, ElementsAre(2));
}

TEST(Summary, AFailingPredicateComesWithItsTrace) {
    const std::string net = "var n : int; place P : int = 1; transition T in P : n;";
    EXPECT_THAT(error_of([&] { summary_of(net + "final hd P = 1;"); }),
                HasSubstr("in 'final'\n  after 1 step:\n     1. T {n=1}"));
    EXPECT_THAT(error_of([&] { summary_of(net + "goal G = T where n div 0 = 1;"); }),
                HasSubstr("goal G\n  with n = 1\n  in the initial marking"));
}

} // namespace
} // namespace tinct::test
