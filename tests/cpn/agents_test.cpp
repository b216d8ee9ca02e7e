#include "cpn/formats/load.hpp"
#include "support/support.hpp"

namespace tinct::test {
namespace {

/// The tokens of the place in each dead marking.
std::set<std::string> at_the_end(const StateGraph& graph, const std::string& place) {
    const auto& places = graph.net().places;
    const auto found =
        std::ranges::find_if(places, [&](const auto& one) { return one.name.text == place; });
    std::set<std::string> contents;
    for (const StateId state : graph.states()) {
        if (graph.is_dead(state)) {
            contents.insert(
                to_string(graph.marking(state)[static_cast<PlaceId>(found - places.begin())]));
        }
    }
    return contents;
}

std::set<std::string> at_the_end(const std::string& net, const std::string& place) {
    return at_the_end(explored(net), place);
}

NetPointer loaded(const std::string& name, const std::string& text) {
    const Folder folder;
    return prepare(load_net(folder.write(name, text)));
}

StateGraph uml(const std::string& body) {
    return explored(loaded("M.puml", "@startuml\n" + body + "\n@enduml\n"));
}

std::string uml_error(const std::string& body) {
    return error_of([&] { uml(body); });
}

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

const std::string table_by_rows =
    "Agent,Path,Machines\n1,CFP1,3,6,8\n,CFP2,2,4,10\n2,CFP3,1,4,7,10\n"
    "3,CFP4,11,9,7,5\n3,CFP5,2,4,3\n4,CFP6,5,4,3\n4,CFP7,11,8\n";

TEST(RequirementTable, GivesTheCellInEveryLayout) {
    const std::vector<std::string> layouts{
        table_by_rows,
        "\xEF\xBB\xBFsep=;\r\nThe cell;;\r\n;;\r\n;Agent #;Agent 1;;Agent 2;Agent 3;;Agent 4;\r\n"
        ";Task #;Task1;;Task3;Task4;Task5;Task6;Task7\r\n;CFP "
        "#;CFP1;CFP2;CFP3;CFP4;CFP5;CFP6;CFP7\r\n"
        ";Sequence;M3;M2;M1;M 11;M2;M5;M11\r\n;of;M6;M4;M4;M9;M4;M4;M8\r\n"
        ";machines;M8;M10;M7;M7;M3;M3;-1\r\n;;;;M10;M5;;;\r\n",
        "agent\tsequence\tnotes\n1\t3-6-8\tfirst\n1\t\"M2, M4, M10\"\n2\tM1 -> M4 -> M7 (2,5 s) -> "
        "M10\n"
        "3\t11 9 7 5\n3\t2 > 4 > 3\n4\t5;4;3\n4\t11 - 8\t\"say \"\"no\"\"\""};
    for (const std::string& layout : layouts) {
        const StateGraph graph = explored(loaded("cell.CSV", layout));
        EXPECT_EQ(graph.state_count(), 2310) << layout;
        EXPECT_EQ(graph.arc_count(), 7621) << layout;
    }
}

TEST(RequirementTable, RefusesWhatItCannotRead) {
    const auto error_for = [](const std::string& text) {
        return error_of([&] { loaded("cell.csv", text); });
    };
    EXPECT_THAT(error_for("1,CFP1,3,6"), HasSubstr("no heading 'Agent'"));
    EXPECT_THAT(error_for("Agent,Path,Machines\n"), HasSubstr("the table has no path"));
    EXPECT_THAT(error_for("Agent,Path,Machines\n,P,3"),
                HasSubstr("2:4: error: this path has no agent"));
    EXPECT_THAT(error_for("Agent,Path,Machine\nA,P,3\nA,P,4"),
                HasSubstr("3:3: error: A already has a path P"));
    EXPECT_THAT(error_for("Agent,Machines\nA,M3 (soon)"), HasSubstr("expected a time"));
    EXPECT_THAT(error_for("Agent,Machines\nA,\"M3"), HasSubstr("never closed"));
}

TEST(RequirementTable, NeverGuessesAtAName) {
    const auto states_of = [](const std::string& text) {
        return explored(loaded("cell.csv", text)).state_count();
    };
    const std::size_t expected = states_of("Agent,Machines\nA,M1,M2\nB,M2,M1");
    for (const char* same : {"Agent,Path,Machines\nController,P1,M1,M2\nRouter,P2,M2,M1",
                             "Cell 3, hall 2\nAgent;Route\nA;M1 \u2192 M2\nB;M2\u2013M1",
                             "Agent,Step 1,Step 2\nA,1.0,2.0\nB,\"M2\nM1\""}) {
        EXPECT_EQ(states_of(same), expected) << same;
    }
    const std::vector<std::pair<std::string, std::string>> refusals{
        {"Agent,Machines,Priority\nA,M1,2", "unknown heading 'Priority'"},
        {"Agent,Machines,Time (min)\nA,M1,2", "unknown heading"},
        {"Agent,Machine 1,Time 1\nA,M1,2", "unknown heading 'Time 1'"},
        {"Agent,Machines,Time\nA,3,6,8", "this cell has no heading"},
        {"Agent,Step 2,Step 1\nA,M1,M2", "not in rising order"},
        {"Agent,Machines\nA,Lathe-Mill", "not the name of one machine"},
        {"Agent,Machines\nA,M1,m1", "'m1' is spelt 'M1' elsewhere"},
        {"Agent,Machine\nA,M1\nA,M2", "each path has just one machine"}};
    for (const auto& [text, cause] : refusals) {
        EXPECT_THAT(error_of([&, &table = text] { states_of(table); }), HasSubstr(cause));
    }
}

TEST(PlantUml, TellsProseFromBehaviour) {
    EXPECT_EQ(uml("[*] --> A\nA : waits for I/O\nA : see http://wiki/page").arc_count(), 0);
    EXPECT_THAT(
        at_the_end(uml("[*] --> A\n/' so '/ A --> B\nA : ENTRY/ n = 1\\nonExit: n += 2"), "M.n"),
        ElementsAre("1`3"));
    EXPECT_EQ(uml("[*] --> In\nstate On {\nstate In\n}\nOn --> [*] : stop").arc_count(), 1);
    EXPECT_EQ(uml("[*] --> A : / n = 0\nA --> B : set(n) [n > 3]").state_count(), 3);
    EXPECT_THAT(uml_error("[*] --> A\nA --> B : n < 3"), HasSubstr("not the name of an event"));
    EXPECT_THAT(uml_error("[*] --> A\nA --> B : after(5) or stop"),
                HasSubstr("a transition of its own"));
    EXPECT_THAT(uml_error("[*] --> \"A+\"\n\"A-\" --> B"), HasSubstr("only in its signs"));
    EXPECT_THAT(uml_error("[*] --> X.Idle"), HasSubstr("no such state"));
}

TEST(PlantUml, ReadsLabelsAndPassesOverDecoration) {
    const StateGraph graph = uml(R"(
        skinparam state {
          BackgroundColor White
        }
        hide empty description
        /' a comment
           A --> B '/
        state "Waiting for coins" as Idle #lightblue
        [*] --> Idle : / credit = 1
        Idle -right-> Idle : coin inserted [credit < 3 && !done] / credit++
        note right of Idle
          Idle --> Nowhere
        end note
        state Enough <<choice>>
        Enough <-[#red]- Idle : push
        Enough --> Idle : [else]
        Enough --> [*] : [credit % 2 == 1 and credit != 1]\n/ credit -= 5; done = True; dispense()
        Idle : just a description)");
    EXPECT_THAT(at_the_end(graph, "M.credit"), ElementsAre("1`(~2)"));
    EXPECT_THAT(at_the_end(graph, "M.done"), ElementsAre("1`true"));
    EXPECT_EQ(graph.state_count(), 8);
}

TEST(PlantUml, RunsEntryAndExitActionsOfCompositeStates) {
    const StateGraph graph = uml(R"(
        [*] --> Outer
        state Outer {
          [*] --> First
          First : entry / log = log * 10 + 2
          First : exit / log = log * 10 + 3
          First --> Second : stop
        }
        Outer : entry / log = log * 10 + 1
        Outer : exit / log = log * 10 + 4
        Outer --> [*] : stop / log = log * 10 + 5)");
    EXPECT_THAT(at_the_end(graph, "M.log"), ElementsAre("1`12345"));
    EXPECT_EQ(graph.arc_count(), 3); // The inner transition on 'stop' goes first.
}

TEST(PlantUml, MakesAgentsOfRegionsAndThreadsOfForks) {
    EXPECT_EQ(uml("state Client {\n[*] --> C1\nC1 --> [*] : / ping\n}\n"
                  "state Server {\n[*] --> S1\nS1 --> [*] : ping\n}")
                  .state_count(),
              2);
    EXPECT_EQ(
        uml("[*] --> On\nstate On {\n[*] --> A\nA --> [*]\n--\n[*] --> B\nB --> [*]\n}\nOn --> [*]")
            .state_count(),
        5);
    EXPECT_EQ(uml("state f <<fork>>\nstate j <<join>>\n[*] --> f\nf --> A\nf --> B\nA --> A2\n"
                  "A2 --> j\nB --> j\nj --> [*]")
                  .state_count(),
              3);
}

TEST(PlantUml, TakesDeclarationsFromTheNetThatImportsIt) {
    const Folder folder;
    folder.write("m.puml", "@startuml A\n[*] --> S\nS --> [*] : / put(Limit), put(2)\n@enduml\n"
                           "@startuml B\n[*] --> S\nS --> S : put(n) / sum += n\n@enduml");
    const std::string net = "param Limit = 5; channel put (int) queue 2; import \"m.puml\";";
    EXPECT_THAT(at_the_end(explored(prepare(load_net(folder.write("m.tinct", net)))), "B.sum"),
                ElementsAre("1`7"));
}

TEST(PlantUml, NamesWhatItDoesNotSupport) {
    EXPECT_THAT(uml_error("[*] --> A\nA --> B[H]"), HasSubstr("3:1: error: history states"));
    EXPECT_THAT(uml_error("!include other.puml"), HasSubstr("preprocessor"));
    EXPECT_THAT(uml_error("participant Bob"), HasSubstr("no part of a state diagram"));
    EXPECT_THAT(uml_error("A --> B"), HasSubstr("has no initial state"));
    EXPECT_THAT(uml_error("[*] --> A\nA --> B : go [x"), HasSubstr("trigger [guard] / action"));
    EXPECT_THAT(render(uml("[*] --> A\nA --> B : [door is shut]").net().warnings.at(0)),
                HasSubstr("3:12: warning: this guard cannot be computed"));
}

} // namespace
} // namespace tinct::test
