#include "plantuml_support.hpp"

namespace tinct::test {
namespace {

TEST(PlantUml, TellsProseFromBehaviour) {
    EXPECT_EQ(uml("[*] --> A\nA : waits for I/O\nA : see http://wiki/page").arc_count(), 0);
    EXPECT_THAT(
        at_the_end(uml("[*] --> A\n/' so '/ A --> B\nA : ENTRY/ n = 1\\nonExit: n += 2"), "M.n"),
        ElementsAre("1`3"));
    EXPECT_EQ(uml("[*] --> In\nstate On {\nstate In\n}\nOn --> [*] : stop").arc_count(), 1);
    EXPECT_EQ(uml("[*] --> A : / n = 0\nA --> B : set(n) [n > 3]").state_count(), 3);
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
    EXPECT_THAT(uml_error("[*] --> A : " + std::string(6000, '(')), HasSubstr("5,000 characters"));
    EXPECT_THAT(uml_error("[*] --> A\n@startuml\n[*] --> B"),
                HasSubstr("1:1: error: there is no @enduml"));
    EXPECT_THAT(uml_error("[*] --> A\nremove A"), HasSubstr("3:1: error: 'remove' is not"));
    EXPECT_THAT(uml_error("[*] --> A\nA:b --> C"), HasSubstr("a colon in the name"));
    EXPECT_THAT(uml_error("[*] --> A\nnote left of A\nA --> B"), HasSubstr("by 'end note'"));
    EXPECT_THAT(uml_error("participant Bob"), HasSubstr("no part of a state diagram"));
    EXPECT_THAT(uml_error("A --> B"), HasSubstr("has no initial state"));
    EXPECT_THAT(uml_error("[*] --> A\nA --> B : go [x"), HasSubstr("trigger [guard] / action"));
    EXPECT_THAT(render(uml("[*] --> A\nA --> B : [door is shut]").net().warnings.at(0)),
                HasSubstr("3:12: warning: this guard cannot be computed"));
}

TEST(PlantUml, ReadsKeywordsInEitherCase) {
    EXPECT_THAT(uml_moves("State F <<FORK>>\nSTATE \"One\" AS A\nSkinParam shadowing false\n"
                          "Note left of A\nx --> y\nEnd Note\n[*] --> F\nF -DOWN-> A\nF --> B\n"
                          "state B BEGIN\n[*] --> C\nEnd State\nA --> D"),
                ElementsAre("A -> D"));
}

TEST(PlantUml, ReadsEveryFormOfArrow) {
    for (const std::string arrow :
         {"A->B", "A ---> B", "A -le> B", "A -u[#red]-> B", "A -[#red,bold]r-> B", "A x--> B",
          "A -->o B", "A --> B <<slow>>", "B <- A", "B<--A", "B <-up- A", "B o <-[dashed]-x A"}) {
        EXPECT_THAT(uml_moves("[*] --> A\n" + arrow + " : go"), ElementsAre("A -> B on go"))
            << arrow;
    }
    EXPECT_THAT(uml_moves("[*] --> x\nx --> o\no --> d : go\nx -[hidden]-> d"),
                ElementsAre("o -> d on go", "x -> o"));
    EXPECT_THAT(uml_warnings("[*] --> A\nA --> B:go"),
                HasSubstr("3:9: warning: this is read as a label"));
    EXPECT_THAT(uml_moves("[*] --> S::A\nS::A --> S::B"), ElementsAre("S_A -> S_B"));
}

TEST(PlantUml, PassesOverAllThatOnlyAffectsThePicture) {
    for (const std::string decoration : {
             "note left of A {\nA --> X\n}",
             "note right of A #pink;line:red\nwe send note\nA --> X\nendnote",
             "note top of A #pink:text",
             "note on link : why",
             "note \"a: b\" as N\nN --> A",
             "A --> N\nnote as N\n!important\nend note",
             "legend top left\nA --> X\nend legend",
             "legend one line",
             "center footer page 1",
             "right header\nA --> X\nendheader",
             "caption\nA --> X\nend caption",
             "<style>\nstate {\nLineColor red\n}\n</style>",
             "skinparam state\n{\nFontSize 9\n}",
             "sprite $dot [2x2/16] {\nFF\nFF\n}",
             "json Data {\n\"a\": {\n\"b\": \"}\"\n}\n}\nA --> Data",
             "left to right direction\nscale max 200 width\n!theme plain\n!pragma layout smetana",
             "url of A is [[http://example.org]]",
             "state A $tag <<Warm>> [[http://example.org]] #back:red;line:blue ##[bold]red : text",
             "' a /' in a comment\n/' one\nA --> X\n'/",
         }) {
        const std::string body = "[*] --> A\n" + decoration + "\nA --> B\n/' last '/";
        EXPECT_THAT(uml_moves(body), ElementsAre("A -> B")) << decoration;
        EXPECT_THAT(uml_warnings(body), IsEmpty()) << decoration;
    }
    EXPECT_THAT(uml_warnings("[*] --> A\nA --> B\nhide B"), HasSubstr("still in the model"));
}

TEST(PlantUml, ReadsPastedBlanksAndContinuedLines) {
    EXPECT_THAT(uml_moves("state\u00A0\u201CAt rest\u201D as A\n\u00A0[*]\u00A0-->\u00A0A\n"
                          "A --> B :\u00A0go \\\r\n  now\u00A0[true]"),
                ElementsAre("A -> B on go_now"));
    EXPECT_THAT(uml_error("[*]\u00A0--> A\nA\u00A0--> \\\nB C"), HasSubstr("M.puml:4:3: error"));
}

TEST(PlantUml, ResolvesNamesAsPlantUmlDoes) {
    EXPECT_THAT(uml_moves("state A.Idle\nstate B.Idle\n[*] --> A.Idle\nA.Idle --> B.Idle"),
                ElementsAre("A_Idle -> B_Idle"));
    EXPECT_THAT(uml_moves("set separator none\n[*] --> v1.0\nv1.0 --> v2.0"),
                ElementsAre("v1_0 -> v2_0"));
    // The braces of In do not move it out of On.
    EXPECT_THAT(uml_moves("[*] --> On\nstate On {\nstate In\n[*] --> In\n}\n"
                          "state In {\n[*] --> X\n}\nOn --> Off : stop"),
                ElementsAre("X -> Off on stop"));
    EXPECT_THAT(uml_warnings("[*] --> A\nstate A {\nstate X\n[*] --> X\n}\nstate B {\nstate X\n}"),
                HasSubstr("8:7: warning: this state was declared outside"));
    EXPECT_THAT(uml_warnings("[*] --> X\nX --> A\nstate A {\n[*] --> X\n}"),
                HasSubstr("X lies outside A"));
    EXPECT_THAT(uml_error("state A {\n[*] --> Idle\n}\nstate B {\n[*] --> Idle\n}"),
                HasSubstr("6:1: error: a transition cannot lead from one agent to another"));
}

TEST(PlantUmlPreprocessor, ReplacesVariablesAndMacros) {
    EXPECT_THAT(uml_moves(R"(
        !define GO start
        !define LINK(a, b) a --> b##_1 : GO
        !$first = "A"
        !$first ?= "Z"
        !$when = %date()
        !procedure $fail($from)
          $from --> Failed : error
        !end procedure
        [*] --> $first
        LINK(A, B)
        A --> C : GO_ON
        $fail("C"))"),
                ElementsAre("A -> B_1 on start", "A -> C on GO_ON", "C -> Failed on error"));
}

TEST(PlantUmlPreprocessor, TakesOneBranchOfAConditional) {
    const std::string body = R"(
        !$mode = "fast"
        [*] --> A
        !ifdef DEBUG
          !if %strlen("never looked at")
          !else
            A --> Debug
          !endif
        !elseif ($mode == "fast") && %not(%false())
          A --> Fast
        !else
          A --> Slow
        !endif)";
    EXPECT_THAT(uml_moves(body), ElementsAre("A -> Fast"));
    EXPECT_THAT(uml_moves(replaced(body, "\"fast\"", "1")), ElementsAre("A -> Slow"));
    EXPECT_THAT(uml_error("!define DEBUG" + body), HasSubstr("this expression is not supported"));
}

TEST(PlantUmlPreprocessor, IncludesFilesAndCountsThemAsInputs) {
    const Folder folder;
    const std::string part = folder.write("part.iuml", "A --> B : go\n!include rest.puml");
    const std::string rest = folder.write("rest.puml", "@startuml\nB --> [*]\n@enduml");
    const Net net = load_net(folder.write(
        "M.puml", "@startuml\n[*] --> A\n!include part.iuml\n!include part.iuml\n@enduml"));
    EXPECT_THAT(moves_in(explored(prepare(net))), ElementsAre("A -> B on go", "B -> End"));
    EXPECT_THAT(net.included_files, ElementsAre(part, rest));
}

TEST(PlantUmlPreprocessor, RefusesWhatItCannotDo) {
    const std::vector<std::pair<std::string, std::string>> refusals{
        {"!include missing.puml", "missing.puml"},
        {"!include https://example.org/a.puml", "does not fetch"},
        {"!while 1\n!endwhile", "!while is not supported"},
        {"!function $f()\n!return 1\n!endfunction\nA --> B : $f()", "a call of a function"},
        {"!$n = 1 + 2\nA --> B : [x < $n]", "gives this variable its value"},
        {"A --> B : %lower(\"GO\")", "%lower is not supported"},
        {"!if 1", "this has no !endif"},
        {"!define X X X\nA --> X", "nested more than 50 deep"},
        {"!nonsense", "not supported in the preprocessor"}};
    for (const auto& [lines, cause] : refusals) {
        EXPECT_THAT(uml_error("[*] --> A\n" + lines), HasSubstr(cause));
    }
}

} // namespace
} // namespace tinct::test
