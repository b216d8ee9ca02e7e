#include "agents_support.hpp"

namespace tinct::test {
namespace {

TEST(Agents, ActionsRunInOrderAndMessagesCarryValues) {
    const std::string net = R"(
        shared total : int = 0;
        channel Add (int, int);
        agent A
          var x : int = 1; var y : int = 0;
          initial S; final T;
          S -> T : [x = 1] / x := x + 1, y := x * 10, total := 5, Add(x, y), x := 0;
        end;
        agent B
          initial S; final T;
          S -> T : Add(a, b) [total = 0] / total := total + a + b;
        end;)";
    EXPECT_THAT(at_the_end(net, "total"), ElementsAre("1`27"));
    EXPECT_THAT(at_the_end(net, "A.x"), ElementsAre("1`0"));
    EXPECT_EQ(explored(net).state_count(), 2);
}

TEST(Agents, InstancesMeetEachOtherAndParametersOutliveAWait) {
    const std::string ring = R"(
        colset Id = int with 0..2;
        channel Token (int) to Id;
        agent Node (me : Id)
          var seen : int = 0;
          initial Start; state Waiting; final Done;
          Start -> Waiting : [me = 0] / Token(1) to 1;
          Start -> Done : Token(n) [me > 0] / Token(n + 1) to (me + 1) mod 3, seen := n;
          Waiting -> Done : Token(n) / seen := n;
        end;)";
    EXPECT_THAT(at_the_end(ring, "Node.seen"), ElementsAre("1`(0,3) ++ 1`(1,1) ++ 1`(2,2)"));
    EXPECT_THAT(error_in(replaced(ring, "(me + 1) mod 3", "me + 1")),
                HasSubstr("a value for Token is outside colour set Id"));
}

TEST(Agents, AQueueKeepsOrderAndBlocksWhenFull) {
    const std::string net = R"(
        channel Q (int) queue 2;
        agent Sender initial S; final T; S -> T : / Q(1), Q(2), Q(3); end;
        agent Reader
          var digits : int = 0;
          initial final S;
          S -> S : Q(n) [digits >= 0] / digits := 10 * digits + n;
        end;)";
    EXPECT_THAT(at_the_end(net, "Reader.digits"), ElementsAre("1`123"));
    EXPECT_THAT(at_the_end(replaced(net, "digits >= 0", "false"), "Q"), ElementsAre("1`[1,2]"));
}

TEST(Agents, ABroadcastReachesExactlyThoseWhoListen) {
    const std::string net = R"(
        colset Id = int with 1..3;
        channel Go broadcast;
        agent Runner (me : Id)
          initial Ready; final Heard, Called;
          Ready -> Called : [me = 1] / Go;
          Called -> Heard : Go;
          Ready -> Heard : Go [me <> 3];
        end;)";
    EXPECT_THAT(at_the_end(net, "Runner.Heard"), ElementsAre("1`2"));
    EXPECT_THAT(at_the_end(net, "Go to Runner"), ElementsAre("empty"));
}

TEST(Agents, TimeoutComesLastAndAfterAtAnyTime) {
    const std::string net = R"(
        channel Ping;
        agent A initial S; state Slow; final T; S -> Slow; Slow -> T : / Ping; end;
        agent B initial S; final Got, Late; S -> Got : Ping; S -> Late : timeout; end;)";
    EXPECT_THAT(at_the_end(net, "B.Late"), ElementsAre("empty"));
    EXPECT_THAT(at_the_end(replaced(net, "timeout", "after(5)"), "B.Late"),
                ElementsAre("1`()", "empty"));
}

TEST(Agents, ForksJoinAndMachinesAreWrittenOut) {
    const std::string net = R"(
        colset Coin = int with 1..2;
        channel Insert (Coin) external;
        machine Pay
          initial Open; final Enough, Short;
          Open -> Enough : Insert(2) / paid := true;
          Open -> Short : Insert(_) [else];
        end;
        agent Shop
          var paid : bool = false;
          initial S; state Packing, Packed; state Till = Pay; final Sold;
          S -> Packing, Till;
          Packing -> Packed;
          Packed, Till.Enough -> Sold;
        end;)";
    EXPECT_EQ(explored(net).state_count(), 8);
    EXPECT_THAT(at_the_end(net, "Shop.Sold"), ElementsAre("1`()", "empty"));
    EXPECT_THAT(at_the_end(replaced(net, "Till.Enough", "Till"), "Shop.Sold"), ElementsAre("1`()"));
}

TEST(Agents, ErrorsPointAtWhatWasWritten) {
    const std::string net = "channel C (int);\nagent A\n  var x : int = 0;\n  state S;\n"
                            "  S -> S : C(n) [n > 0] / x := n;\nend;";
    const auto error_after = [&](const std::string& from, const std::string& to) {
        return error_in(replaced(net, from, to) + "\nagent B state S; S -> S : / C(1); end;");
    };

    EXPECT_THAT(error_after("S -> S", "S -> SS"), HasSubstr("5:8: error: unknown state 'SS'"));
    EXPECT_THAT(error_after("C(n)", "C"),
                HasSubstr("5:12: error: C has 1 parameter, and here are 0"));
    EXPECT_THAT(error_after("C(n)", "C(x)"),
                HasSubstr("5:14: error: a trigger cannot name a variable"));
    EXPECT_THAT(error_after("x := n", "y := n"), HasSubstr("5:27: error: unknown variable 'y'"));
    EXPECT_THAT(error_after("C(n)", "C(Acept)"), HasSubstr("unknown constructor 'Acept'"));
    EXPECT_THAT(error_after("x := n", "x = n"), HasSubstr("expected ':='"));
    EXPECT_THAT(error_after("n > 0", "m > 0"), HasSubstr("5:18: error: unknown name 'm'"));
    EXPECT_THAT(error_after("x := n", "x := n > 1"), HasSubstr("net.tinct:5:"));
    EXPECT_THAT(error_after("state S", "state S = Nothing"), HasSubstr("unknown machine"));
    EXPECT_THAT(error_in("machine M state S = M; end; agent A state S = M; end;"),
                HasSubstr("contains itself"));
    EXPECT_THAT(render(prepared(net)->warnings.at(0)), HasSubstr("no agent sends C"));
}

} // namespace
} // namespace tinct::test
