#include "support/support.hpp"

#include "statespace/search/reference_explorer.hpp"
#include "support/suites.hpp"
namespace tinct::test {
namespace {

const std::string timed = "colset T = int timed; var n : T;\n";

/// Each state as its places and then the clock.
std::vector<std::string> states_of(const std::string& text) {
    const NetPointer net = prepared(text);
    const StateGraph graph = explored(net, 2);
    EXPECT_EQ(listing(graph), listing(explore_plainly(net)));
    std::vector<std::string> states;
    for (const StateId state : graph.states()) {
        std::string line;
        for (const PlaceId place : IdRange(0, net->places.size())) {
            line += (line.empty() ? "" : " | ") + to_string(graph.marking(state)[place]);
        }
        states.push_back(line);
    }
    return states;
}

TEST(Time, AStampIsTheClockPlusBothDelays) {
    EXPECT_THAT(states_of(timed + "place P : T = 1@4; place Q : T;"
                                  "transition A delay 10 in P : n out Q : 1`n @+ 3 +++ 1`2 @+ 0;"),
                ElementsAre("1`1@4 | empty | 1`0", "empty | 1`1@17 ++ 1`2@14 | 1`4"));
}

TEST(Time, TheClockMovesOnlyWhenNothingIsEnabled) {
    EXPECT_THAT(states_of(timed + "place P : T = 1`1@5 +++ 1`2@2; place U = 1;"
                                  "transition Late priority 1 in P : n; transition Now in U;"),
                ElementsAre("1`1@5 ++ 1`2@2 | 1`() | 1`0", "1`1@5 ++ 1`2@2 | empty | 1`0",
                            "1`1@5 | empty | 1`2", "empty | empty | 1`5"));
}

TEST(Time, TheOldestTokenOfAColourIsTaken) {
    EXPECT_EQ(states_of(timed + "place P : T = 1`1@3 +++ 1`1@1; place Go : T = 0@9;"
                                "transition A in P : n in Go : 0;")
                  .at(1),
              "1`1@3 | empty | 1`9");
}

TEST(Time, ADelayIsAHeadStartOnAnInputArcAndAWaitOnAReadArc) {
    EXPECT_EQ(states_of(timed + "place P : T = 1@10; transition A in P : n @+ 4;").at(1),
              "empty | 1`6");
    EXPECT_EQ(
        states_of(timed + "place P : T = 1@10; place U = 1; transition A read P : n @+ 4 in U;")
            .at(1),
        "1`1@14 | empty | 1`10");
}

TEST(Time, AHeadStartOnOneOfTwoArcsIsRefused) {
    EXPECT_THAT(error_in(timed + "place P : T; transition A in P : 1 @+ 3 in P : 2;"),
                HasSubstr("is not supported"));
}

TEST(Time, AFinalDelayBelongsToTheWholeInscription) {
    EXPECT_EQ(states_of(timed + "place U = 1; place P : T;"
                                "transition A in U out P : if true then 1`1 else empty @+ 7;")
                  .at(1),
              "empty | 1`1@7 | 1`0");
}

TEST(Time, InscriptionsCanReadTheClock) {
    EXPECT_EQ(states_of(timed + "place P : T = 1`1@3 +++ 1`2@8; place Log : int;"
                                "transition A [time () > 5] in P : 1 out Log : time ();")
                  .at(1),
              "1`2@8 | 1`8 | 1`8");
}

TEST(Time, AResetSparesTokensThatAreNotReady) {
    EXPECT_EQ(
        states_of(timed + "place P : T = 1`1@0 +++ 1`2@5; place U = 1; transition A in U reset P;")
            .at(1),
        "1`2@5 | empty | 1`0");
}

TEST(Time, MayBeReal) {
    const std::string net =
        timed + "place P : T = 1; place Q : T; transition A delay 1 in P : n out Q : n @++ 0.5;";
    EXPECT_EQ(states_of("time real;" + net).at(1), "empty | 1`1@1.5 | 1`0.0");
    EXPECT_THAT(error_in(net), HasSubstr("this net counts time in integers"));
}

TEST(Time, NeedsATimedColourSet) {
    EXPECT_THAT(error_in("place P : int = 1@2;"), HasSubstr("colour set int is not timed"));
}

TEST(Time, OneEventMayMakeDifferentStepsOfASuite) {
    const NetPointer net =
        prepared(timed + "place P : T = 1; place U = 3; transition A read P : n @+ 2 in U;"
                         "final P == 1`1 andalso null U;");
    const SuitePart part = checked_suite(net, "pairs").part;
    EXPECT_EQ(part.steps.size(), 3);
    EXPECT_EQ(part.tests.at(0).ending, Ending::Final);
    EXPECT_TRUE(part.complete);
}

} // namespace
} // namespace tinct::test
