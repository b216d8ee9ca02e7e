#include "plantuml_support.hpp"

namespace tinct::test {
namespace {

TEST(PlantUmlStates, ABarForksAndJoins) {
    const StateGraph graph = uml(R"(
        [*] --> Idle
        Idle --> ==F== : go
        ==F== --> L
        ===F=== --> R
        L --> L2 : / a = 1
        R --> R2 : / b = 1
        L2 --> ==J==
        R2 --> ==J==
        ==J== --> Ready
        Ready --> [*] : [a == 1 && b == 1])");
    EXPECT_EQ(graph.state_count(), 7);
    EXPECT_THAT(uml_error("[*] --> F\nF --> ==F=="), HasSubstr("this bar has the name of a state"));
    EXPECT_THAT(at_the_end(graph, "M.End"), ElementsAre("1`()"));
}

TEST(PlantUmlStates, EachThreadTakesItsOwnLabelAtABar) {
    const std::string body = "[*] --> S\nS --> ==F== : go\n==F== --> A : a\n==F== --> B\n"
                             "A --> ==J== : x\nB --> ==J== : y\n==J== --> [*]";
    EXPECT_THAT(uml_moves(body),
                ElementsAre("A -> After_A on x", "After_A, After_B -> End", "B -> After_B on y",
                            "Before_A -> A on a", "S -> Before_A, B on go"));
    EXPECT_THAT(uml_error(replaced(body, ": a", ": [ok]")), HasSubstr("out of a fork"));
}

TEST(PlantUmlStates, BracesWithoutArrowsMakeOneState) {
    const std::string rest = "\n}\n[*] --> A\nA --> [*] : leave";
    EXPECT_THAT(uml_moves("state A {" + rest), ElementsAre("A -> End on leave"));
    EXPECT_THAT(uml_warnings("state A {" + rest), IsEmpty());
    EXPECT_THAT(uml_moves("state A {\nstate B\nstate C" + rest), ElementsAre("A -> End on leave"));
    EXPECT_THAT(uml_warnings("state A {\nstate B" + rest), HasSubstr("read as a single state"));
}

TEST(PlantUmlStates, AMissingStartOrEndIsGuessedWithAWarning) {
    const std::string body = "[*] --> On\nstate On {\nB --> C\nA --> B\n}\nOn --> Off";
    EXPECT_THAT(uml_moves(body),
                ElementsAre("A -> B", "A -> Off", "B -> C", "B -> Off", "C -> Off"));
    EXPECT_THAT(uml_warnings(body),
                HasSubstr("On has no initial state, so it is taken to begin at A"));
    EXPECT_THAT(uml_warnings(body), HasSubstr("7:1: warning: this has no trigger"));
    EXPECT_THAT(uml_warnings("state A\nA --> B\nB --> A"), HasSubstr("taken to begin at A"));
    EXPECT_THAT(uml_warnings(replaced(replaced(body, "> On", "> A"), "Off", "Off : stop")),
                IsEmpty());
}

TEST(PlantUmlStates, AFrameOnlyGroups) {
    const std::string body = "[*] --> A\nframe Work {\nB --> [*]\n}\nA --> B";
    EXPECT_THAT(uml_moves(body), ElementsAre("A -> B", "B -> Work_End"));
    const auto can_finish = [](const std::string& text) {
        const Folder folder;
        return load_net(folder.write("M.puml", "@startuml\n" + text + "\n@enduml"))
            .final_marking.has_value();
    };
    EXPECT_TRUE(can_finish(body));
    EXPECT_FALSE(can_finish(replaced(body, "frame", "state")));
}

TEST(PlantUmlStates, StereotypesStartAndEndARegion) {
    EXPECT_THAT(uml_moves("state s <<start>>\ns --> On\nstate On {\nstate e <<end>>\n[*] --> A\n"
                          "A --> e\n}\nOn --> Off"),
                ElementsAre("A -> e", "e -> Off"));
}

TEST(PlantUmlStates, EntryAndExitPointsAreNotInterrupted) {
    EXPECT_THAT(uml_moves("state On {\nstate i <<entryPoint>>\nstate e <<exitPoint>>\ni --> A\n"
                          "A --> e\n}\n[*] --> i\ne --> Done\nOn --> Off : stop"),
                ElementsAre("A -> Off on stop", "A -> e", "e -> Done", "i -> A"));
}

const std::string two_regions = R"(
    state On {
      [*] --> A
      A --> B : a
      --
      [*] --> X
      X --> Y : x
    }
)";

TEST(PlantUmlStates, LeavingOneRegionLeavesThemAll) {
    const std::string start = two_regions + "[*] --> On\n";
    EXPECT_THAT(uml_moves(start + "On --> Off : a"),
                ElementsAre("A -> B on a", "B, X -> Off on a", "B, Y -> Off on a", "X -> Y on x"));
    const StateGraph graph = uml(start + "B --> Off\nX : exit / n += 1\nY : exit / n += 10");
    EXPECT_THAT(at_the_end(graph, "M.n"), ElementsAre("1`1", "1`11"));
    EXPECT_THAT(at_the_end(graph, "M.Y"), ElementsAre("empty"));
    EXPECT_THAT(uml_error(start + "On --> Off : stop\nB --> Y"),
                HasSubstr("from one concurrent region to another"));
    EXPECT_THAT(uml_warnings(start + "On --> Off : stop\nY --> X : a"),
                HasSubstr("several regions wait for this event"));
}

TEST(PlantUmlStates, EnteringOneRegionStartsTheOthers) {
    EXPECT_THAT(uml_moves(two_regions + "[*] --> Off\nOff --> Y"),
                ElementsAre("A -> B on a", "Off -> A, Y"));
}

/// The agent leaves Q2 within Q within On, and comes back by the target.
std::string with_return_to(const std::string& target) {
    return R"(
        [*] --> On
        state On {
          [*] --> P
          P --> Q : [back == 0]
          state Q {
            [*] --> Q1
            Q1 --> Q2 : [back == 0]
          }
        }
        Q2 --> Away : [back == 0] / back = 1
        Away --> )" +
           target;
}

TEST(PlantUmlStates, HistoryReturnsToTheLastState) {
    EXPECT_THAT(at_the_end(uml(with_return_to("On")), "M.P"), ElementsAre("1`()"));
    EXPECT_THAT(at_the_end(uml(with_return_to("On[H]")), "M.Q1"), ElementsAre("1`()"));
    EXPECT_THAT(at_the_end(uml(with_return_to("On[H*]")), "M.Q2"), ElementsAre("1`()"));
    EXPECT_THAT(at_the_end(uml(with_return_to("h\nstate On {\nstate h <<history*>>\n}")), "M.Q2"),
                ElementsAre("1`()"));
    EXPECT_THAT(uml_warnings(with_return_to("On[H*]")), IsEmpty());
}

TEST(PlantUmlStates, HistoryWithoutAPastTakesItsDefault) {
    const std::string body = "[*] --> On[H]\nstate On {\n[*] --> A\nstate B\n";
    EXPECT_THAT(at_the_end(uml(body + "}"), "M.A"), ElementsAre("1`()"));
    EXPECT_THAT(at_the_end(uml(body + "[H] --> B\n}"), "M.B"), ElementsAre("1`()"));
    EXPECT_THAT(uml_error(body + "A --> [H]\n}"), HasSubstr("from its own region"));
}

TEST(PlantUmlStates, DeepHistoryRestoresEveryRegion) {
    const StateGraph graph = uml("[*] --> Top\nstate Top {\n[*] --> On" + two_regions +
                                 "}\nY --> Away : [back == 0] / back = 1\nAway --> Top[H*]");
    EXPECT_THAT(moves_in(graph), testing::IsSupersetOf({"On_History -> A #2", "On_History -> B",
                                                        "On_History2 -> Y"}));
    EXPECT_THAT(moves_in(graph), Not(testing::Contains("On_History2 -> X")));
}

} // namespace
} // namespace tinct::test
