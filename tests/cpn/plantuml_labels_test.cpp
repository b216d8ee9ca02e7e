#include "plantuml_support.hpp"

namespace tinct::test {
namespace {

/// The values of n once a transition with this label has been tried, from n = 2.
std::set<std::string> counter_after(const std::string& label) {
    return at_the_end(uml("[*] --> A : / n = 2\nA --> B : " + label), "M.n");
}

TEST(PlantUmlLabels, ABareConditionIsAGuard) {
    for (const std::string holding : {"n >= 2", "n \u2265 2", "(n == 2) \\n&& (n != 3)", "If n < 3",
                                      "<color:red>n > 1</color>", "!(n > 2)", "go\\nn > 1"}) {
        EXPECT_THAT(counter_after(holding + " / n++"), ElementsAre("1`3")) << holding;
    }
    for (const std::string failing :
         {"n >= 3", "n \u2260 2", "go\\nn > 2", "when(n > 2) [true]", "after 5 s and n > 2"}) {
        EXPECT_THAT(counter_after(failing + " / n++"), ElementsAre("1`2")) << failing;
    }
    const std::string unknown = "[*] --> Low\nLow --> High : level >= 3";
    EXPECT_THAT(uml_moves(unknown), ElementsAre("Low -> High"));
    EXPECT_THAT(uml_warnings(unknown),
                HasSubstr("3:16: warning: this is no event, so it is read as a guard"));
}

TEST(PlantUmlLabels, ActionsMayFollowARuleOrALineBreak) {
    for (const std::string label :
         {"push [n > 1]\\n--\\nn = n * 2", "push \\n----\\n ring(); n += 2", "\\n--\\nn = 8 / 2",
          "push [n > 1]\\nn *= 2", "push\\ln += 2", "n = n + 2", "**push** / <b>n = 4</b>",
          "5\" disk / n = 4", "/ set n = 4", "/ m = n = 4", "/ n = 9; n %= 5"}) {
        EXPECT_THAT(counter_after(label), ElementsAre("1`4")) << label;
    }
    EXPECT_THAT(uml_moves("[*] --> A\nA --> B : long\\npush [free]\\n--\\nring()"),
                ElementsAre("A -> B on long_push"));
    EXPECT_THAT(uml_warnings("[*] --> A\nA --> B : push [true]\\nring"),
                HasSubstr("read as an action"));
}

TEST(PlantUmlLabels, SeveralGuardsAreJoined) {
    EXPECT_THAT(counter_after("[n > 1] [n > 2] / n++"), ElementsAre("1`2"));
    EXPECT_THAT(counter_after("[n > 2] or [n > 1] / n++"), ElementsAre("1`3"));
    EXPECT_THAT(uml_moves("[*] --> A\nA --> B : [true] go"), ElementsAre("A -> B on go"));
}

TEST(PlantUmlLabels, OneLabelMayListSeveralTransitions) {
    for (const std::string label : {"a [n > 2], b [n > 1] / n++", "a [n > 2]\\nb [n > 1] / n++",
                                    "a [n > 2] or b / n++", "a [n > 2] / n--\\nb / n++"}) {
        EXPECT_THAT(counter_after(label), ElementsAre("1`3")) << label;
    }
    EXPECT_THAT(uml_moves("[*] --> A\nA --> B : a/0, b/1"),
                ElementsAre("A -> B on a", "A -> B on b"));
    EXPECT_THAT(counter_after("a / n = 8\\nn = n / 2"), ElementsAre("1`4"));
    EXPECT_THAT(uml_error("[*] --> A\nA --> ==J== : a/0, b/1\n==J== --> B"),
                HasSubstr("one transition only"));
}

TEST(PlantUmlLabels, ATimerMayStandBesideOtherTriggers) {
    for (const std::string label : {"after 5s or tap", "tap, After(5)", "after 1,5 s\\nor tap"}) {
        EXPECT_THAT(uml_moves("[*] --> A\nA --> B : " + label),
                    ElementsAre("A -> B on tap", "A -> B on timeout"))
            << label;
    }
}

TEST(PlantUmlLabels, SignsKeepEventsApart) {
    EXPECT_THAT(uml_moves("[*] --> A\nA --> B : Vol+, Vol-, paid?, 1.5 s gone"),
                ElementsAre("A -> B on N1_5_s_gone", "A -> B on Vol_minus", "A -> B on Vol_plus",
                            "A -> B on paid"));
}

TEST(PlantUmlLabels, IntegersAreTruthValuesAsInC) {
    EXPECT_THAT(counter_after("[n && !(n - 2)] / n++"), ElementsAre("1`3"));
    EXPECT_THAT(counter_after("[!n] / n++"), ElementsAre("1`2"));
    EXPECT_THAT(uml_moves("[*] --> done : / done = true\ndone --> B : [done == 1] / done = 0\n"
                          "B --> C : [done]"),
                ElementsAre("Start -> done_state", "done_state -> B"));
}

TEST(PlantUmlLabels, WhatCannotBeComputedRulesNothingOut) {
    for (const std::string label : {"/ n = read()", "/ this.n = 7", "/ if (full) n = 7", "n = 7",
                                    "/ n |= 4", "/ increment(n)", "/ n = 0.5"}) {
        const std::string body = "[*] --> A : / n = 0\nA --> B : " + label + "\nB --> C : [n > 5]";
        EXPECT_THAT(uml_moves(body), testing::Contains("B -> C")) << label;
        EXPECT_THAT(uml_warnings(body), HasSubstr("4:12: warning: this guard cannot be computed"));
    }
    EXPECT_THAT(counter_after("[n > 2.5] / n++"), ElementsAre("1`3"));
}

TEST(PlantUmlLabels, DescriptionsHoldInternalTransitions) {
    for (const std::string line : {"on key up [n < 3] / n++", "event tick [n < 3] / n++",
                                   "tick[n < 3]/n++", "key up [n < 3] / n++"}) {
        EXPECT_THAT(at_the_end(uml("[*] --> A\nA : " + line), "M.n"), ElementsAre("1`3")) << line;
    }
    EXPECT_THAT(uml_moves("[*] --> A\nA : comment / waits\nA : reads the input / output"),
                IsEmpty());
    EXPECT_THAT(at_the_end(uml("[*] --> A\nA : entry /\nA : n = 1\nA : n += 2"), "M.n"),
                ElementsAre("1`3"));
    EXPECT_THAT(uml_error("[*] --> A\nA : entry [x] / n++"), HasSubstr("a guard on an entry"));
    EXPECT_THAT(uml_warnings("[*] --> A\nA : job / defer"), HasSubstr("a deferred event"));
}

TEST(PlantUmlLabels, ACallIsNoMessageToItsOwnAgent) {
    const std::string own = "[*] --> A\nA --> B : lift / lift()";
    EXPECT_THAT(uml_moves(own), ElementsAre("A -> B on lift"));
    EXPECT_THAT(uml_warnings(own), HasSubstr("taken as the environment's"));
    EXPECT_EQ(uml("[*] --> A\nA --> A : / motor.stop()\nA --> B : stop").state_count(), 2);
    EXPECT_THAT(at_the_end(uml("[*] --> A\nA --> B : / next\nB --> C : next"), "next"),
                ElementsAre("1`[]"));
}

TEST(PlantUmlWarnings, NameTheCounterThatIsNeverSetAndTheStatesBehindIt) {
    const std::string body = "[*] --> Full : [cups > 0]\n[*] --> Empty : [cups == 0]\n"
                             "Full --> Pouring : pour / cups--\nPouring --> Empty\nEmpty --> [*]";
    const std::string warnings = uml_warnings(body);
    EXPECT_THAT(warnings, HasSubstr("'cups' is counted down but never set"));
    EXPECT_THAT(warnings, HasSubstr("2:17: warning: this guard never holds: 'cups' starts at 0"));
    EXPECT_THAT(warnings, HasSubstr("M never reaches the states Full, Pouring\n"));
    EXPECT_THAT(uml_warnings(body + "\nEmpty --> Full : refill / cups = 1"),
                Not(HasSubstr("never")));
}

TEST(PlantUmlWarnings, FollowAValueFromOneVariableToTheNext) {
    EXPECT_THAT(uml_warnings("[*] --> A\nA --> A : / b = a\nA --> B : [b > 0]\nA --> A : / a = 1"),
                IsEmpty());
    EXPECT_THAT(uml_warnings("[*] --> A\nB --> A"), HasSubstr("M never reaches the state B"));
}

TEST(PlantUmlWarnings, NameProseThatSeemsToChangeAVariable) {
    const std::string body = "[*] --> A : / n = 1\nA --> B : / reset n\nB : n = 0";
    EXPECT_THAT(uml_warnings(body), HasSubstr("3:13: warning: this action is no assignment"));
    EXPECT_THAT(uml_warnings(body), HasSubstr("4:5: warning: this is a description"));
}

} // namespace
} // namespace tinct::test
