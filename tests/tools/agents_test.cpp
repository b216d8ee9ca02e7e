#include "support/program.hpp"

namespace tinct::test {
namespace {

const std::string cell_tasks = bundled("cell_tasks");
const std::string supply_chain = bundled("supply_chain");
const std::string auction = bundled("auction");

/// Each waits for the other's message before it sends its own.
const std::string two_waiters = R"(
channel Ping; channel Pong;
agent A initial S; final T; S -> T : Pong / Ping; end;
agent B initial S; final T; S -> T : Ping / Pong; end;
)";

/// "kind verdict" of each cycle.
std::vector<std::string> cycles_in(const std::string& net, const std::string& max_states = "1000") {
    const Folder folder;
    const nlohmann::json report =
        tinct({"waits", folder.write("net.tinct", net), "--json", "--max-states", max_states})
            .json();
    std::vector<std::string> cycles;
    for (const nlohmann::json& cycle : report["cycles"]) {
        cycles.push_back(cycle["kind"].get<std::string>() + " " +
                         cycle["verdict"].get<std::string>());
    }
    return cycles;
}

std::vector<std::string> verdicts_of(const Outcome& outcome) {
    std::vector<std::string> verdicts;
    std::istringstream lines(outcome.out);
    for (std::string line; std::getline(lines, line) && !line.starts_with("Searched");) {
        if (line.starts_with("  ")) {
            verdicts.push_back(line.substr(2));
        }
    }
    return verdicts;
}

TEST(CellTasks, TheAssignedCellHasThePapersOneRequirement) {
    const Outcome outcome = tinct({"waits", cell_tasks, "--variant", "Assigned"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out,
                HasSubstr("\n1 circular wait.\n\n1. A circular wait, CONFIRMED after 6 steps.\n"
                          "    agent   path  holds  for  requests  starts at  deadlocked after\n"
                          "    Agent2  CFP3  M4     2 s  M7              2 s               4 s\n"
                          "    Agent3  CFP4  M7     2 s  M5              0 s               6 s\n"
                          "    Agent4  CFP6  M5     2 s  M4              4 s               2 s\n"));
    EXPECT_THAT(outcome.out, HasSubstr("Agent1  CFP1  M3, M6, M8\n"));
    EXPECT_THAT(outcome.out, HasSubstr("Agent2 in CFP3.M4  needs M7, which Agent3 holds"));
}

TEST(CellTasks, PlayingItDeadlocksAtSixSeconds) {
    const Outcome outcome = tinct({"play", cell_tasks, "--variant", "Assigned"});
    EXPECT_THAT(outcome.out, HasSubstr("6 s  Agent4  queries Agent2\n"));
    EXPECT_THAT(outcome.out,
                HasSubstr("declares a deadlock of Agent2, Agent3, Agent4\nDEADLOCK at 6 s."));
    EXPECT_THAT(tinct({"play", cell_tasks, "--requirement", "9"}).error,
                HasSubstr("no requirement 9"));
}

TEST(CellTasks, ManyStepsOfRandomStartsDeadlockOnceInSix) {
    const auto interval = [](const std::string& runs, const std::string& starts) {
        const nlohmann::json report = tinct({"play", cell_tasks, "--variant", "Assigned", "--runs",
                                             runs, "--starts", starts, "--json"})
                                          .json();
        return std::vector<double>{report["low"], report["high"]};
    };
    const auto holds_a_sixth = ElementsAre(testing::Lt(1.0 / 6), testing::Gt(1.0 / 6));
    EXPECT_THAT(interval("100000", "uniform"), holds_a_sixth);
    EXPECT_THAT(interval("5000", "normal"), holds_a_sixth);
    EXPECT_THAT(interval("5000", "exponential:5"), holds_a_sixth);
    EXPECT_LT(interval("5000", "uniform:0,1000")[1], 0.01);
    EXPECT_EQ(tinct({"play", cell_tasks, "--runs", "1", "--starts", "uniform:5,1"}).status, 2);
}

TEST(CellTasks, WhatAFinalStateHoldsIsNeverFreedInPlay) {
    const Folder folder;
    const std::string net = "resource M for 1; agent A initial S; final T uses M; S -> T; end;"
                            "agent B initial S; final T uses M; S -> T; end;";
    EXPECT_EQ(
        tinct({"play", folder.write("a.tinct", net), "--runs", "50", "--json"}).json()["deadlocks"],
        50);
    EXPECT_THAT(
        tinct({"play", folder.write("b.tinct", replaced(net, " for 1", "")), "--runs", "1"}).error,
        HasSubstr("no state or resource has a time"));
}

TEST(CellTasks, AConfirmedRequirementIsATestThatRuns) {
    const Folder folder;
    const std::string test = folder.path("test.json");
    tinct({"waits", cell_tasks, "--variant", "Assigned", "-o", test});
    const std::string cell_that_never_moves =
        R"(while read -r line; do echo '{"observed":{"Free":{"M4":1,"M5":1,"M7":1}}}'; done)";
    EXPECT_THAT(tinct({"run", test, "--", "sh", "-c", cell_that_never_moves}).out,
                HasSubstr("Free (M5) differs after Agent4: Idle -> CFP6.M5"));
}

TEST(SupplyChain, ManyStepsGiveThePapersVerdicts) {
    EXPECT_THAT(verdicts_of(tinct({"verify", supply_chain})),
                ElementsAre("FAILS  R1", "holds  R2", "holds  R3", "holds  R4", "FAILS  R5"));
    EXPECT_EQ(tinct({"verify", supply_chain, "--variant", "Repaired"}).status, 0);
    const Folder folder;
    for (const std::string property : {"R1", "R5"}) {
        tinct({"verify", supply_chain, "--query", property, "-o", folder.path("trace.puml")});
        EXPECT_THAT(folder.read("trace.puml"), HasSubstr("Alternative("));
        EXPECT_THAT(folder.read("trace.puml"), HasSubstr("stuck in Negotiating"));
    }
}

TEST(Auction, ManyStepsEndWithAtMostOneWinner) {
    for (const std::string bidders : {"2", "3", "4"}) {
        EXPECT_THAT(verdicts_of(tinct({"verify", auction, "--set", "Bidders=" + bidders})),
                    ElementsAre("holds  Ends", "holds  AtMostOneWinner", "holds  CanBeSold"));
    }
}

TEST(Auction, BlocksWithoutTheTimeoutAlsoAsAPlainNet) {
    const Outcome outcome =
        tinct({"deadlocks", auction, "--variant", "NoTimeout", "--set", "Bidders=2"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, HasSubstr("Bidder 2 in Outbid  needs to receive Award"));
    const Folder folder;
    for (const std::string name : {"net.tinct", "net.cpn"}) {
        tinct({"convert", auction, "--set", "Bidders=2", "-o", folder.path(name)});
        EXPECT_EQ(tinct({"explore", folder.path(name), "--count", "--json"}).json()["states"], 939);
    }
}

TEST(Auction, IsDrawnAsAStateAndAnActivityDiagram) {
    const Folder folder;
    tinct({"convert", auction, "--diagram", "state", "-o", folder.path("state.svg")});
    EXPECT_THAT(folder.read("state.svg"), HasSubstr("timeout [BiddersTimeOut]</text>"));
    tinct({"convert", auction, "--diagram", "activity", "-o", folder.path("activity.dot")});
    EXPECT_THAT(folder.read("activity.dot"), HasSubstr("send Propose(price)"));
    EXPECT_THAT(tinct({"convert", cell, "--diagram", "state", "-o", folder.path("x.svg")}).error,
                HasSubstr("the net has none"));
}

TEST(StateWaits, CyclesAreClassifiedAndDecided) {
    EXPECT_THAT(cycles_in(two_waiters), testing::Contains("potential_deadlock confirmed"));
    const std::string starter = "agent C initial S; final T; S -> T : / Ping; end;";
    EXPECT_THAT(cycles_in(two_waiters + starter), testing::Contains("way_out refuted"));
    const std::string quitter = replaced(starter, "end;", "S -> T; end;");
    EXPECT_THAT(cycles_in(two_waiters + quitter), testing::Contains("way_out confirmed"));
    EXPECT_THAT(cycles_in("channel C queue 1; agent A state S, T; S -> T : C; T -> S : / C; end;"),
                ElementsAre("logical_error confirmed"));
    EXPECT_THAT(
        cycles_in("channel P queue 1; channel Q queue 1; channel R queue 1; channel S queue 1;"
                  "agent A state X, Y; X -> Y : P / S; Y -> X : R / Q; end;"
                  "agent B state X, Y; X -> Y : Q / P; Y -> X : S / R; end;"),
        ElementsAre("over_involved refuted"));
}

TEST(StateWaits, NoCycleIsNeverCalledFreedomFromDeadlock) {
    const Folder folder;
    const std::string net = "channel C; agent A initial S; final T; S -> T; S -> T : / C; end;"
                            "agent B initial S; final T; S -> T : C; end;";
    EXPECT_THAT(tinct({"waits", folder.write("net.tinct", net)}).out,
                HasSubstr("No cycle was found.\nAgents can also block without such a cycle."));
    EXPECT_EQ(tinct({"deadlocks", folder.path("net.tinct")}).status, 1);
}

TEST(ParallelStateWaits, ConfirmsWithoutTheStateSpaceAndNeverWrongly) {
    const std::string crowd = "colset Id = int with 1..11;"
                              "agent Busy (me : Id) state S, T; S -> T; T -> S; end;";
    EXPECT_THAT(cycles_in(two_waiters + crowd), testing::Contains("potential_deadlock confirmed"));
    const std::string late_starter =
        "agent C initial S; state U; final T; S -> U; U -> T : / Ping; end;";
    EXPECT_THAT(cycles_in(two_waiters + late_starter + crowd),
                Not(testing::Contains("way_out refuted")));
    const std::string patient =
        replaced(two_waiters, "Pong / Ping;", "Pong / Ping; S -> T : timeout;");
    EXPECT_THAT(cycles_in(patient + replaced(crowd, "T -> S;", "")),
                Not(testing::Contains(HasSubstr("confirmed"))));
}

} // namespace
} // namespace tinct::test
