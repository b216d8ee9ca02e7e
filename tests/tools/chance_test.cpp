// Nets with draws, references, logs and clocks, through the program.

#include "support/program.hpp"

namespace tinct::test {
namespace {

const std::string dice = R"(colset Face = int with 1..3; place Cup = 1; place Table : Face;
    transition Throw in Cup out Table : discrete (1, 3);)";

const std::string traffic_light =
    R"(colset Lamp = with Red | Green timed; place Light : Lamp = 1`Red;
    transition Go delay 30 in Light : Red out Light : Green;
    transition Halt delay 20 in Light : Green out Light : Red;)";

const std::string waiting_line = TINCT_SOURCE_DIR "/tools/benchmark/models/queue.tinct";

class NetsWithChance : public testing::Test {
protected:
    Outcome on(const std::string& text, const std::string& command,
               std::vector<std::string> options = {}) {
        options.insert(options.begin(), {command, folder.write("net.tinct", text)});
        return tinct(options);
    }

    int states_of(const std::string& text, std::vector<std::string> options = {}) {
        options.emplace_back("--json");
        return on(text, "explore", options).json()["states"];
    }

    Folder folder;
    const std::string suite = folder.path("suite.json");
};

TEST_F(NetsWithChance, EachOutcomeOfAFiniteDrawIsAnArc) {
    EXPECT_EQ(states_of(dice), 4);
    EXPECT_EQ(states_of(dice, {"--count", "--engine", "symbolic"}), 4);
    EXPECT_EQ(on(dice, "generate", {"-o", suite, "--json"}).json()["tests"], 3);
    EXPECT_EQ(on(dice, "coverage", {suite}).status, 0);
    EXPECT_EQ(states_of(replaced(dice, "discrete (1, 3)", "Face.ran ()")), 4);
    EXPECT_EQ(states_of(replaced(dice, "discrete (1, 3)", "1 + bernoulli 0.1")), 3);
    EXPECT_EQ(states_of(replaced(dice, "discrete (1, 3)", "1 + bernoulli 1.0")), 2);
}

TEST_F(NetsWithChance, ALaterDrawMayDependOnAnEarlier) {
    const std::string net = R"(var n : int; place Cup = 1; place Table : int;
        transition Throw in Cup code (n) = discrete (1, 3) out Table : 10 * n + discrete (1, n);)";
    EXPECT_EQ(states_of(net), 7);
}

TEST_F(NetsWithChance, TooManyOutcomesAreNeverShownAsAll) {
    const std::string net =
        "place Cup = 1; place Table : int; transition Throw in Cup out Table : discrete (1, 5000);";
    for (const char* command : {"explore", "deadlocks", "generate"}) {
        EXPECT_THAT(on(net, command).error, HasSubstr("more than 1,000 outcomes")) << command;
    }
    EXPECT_THAT(on(net, "explore", {"--count", "--engine", "symbolic"}).out,
                HasSubstr("more than 1,000 outcomes"));
    EXPECT_THAT(on(net, "convert", {"-o", folder.path("net.pnml")}).error,
                HasSubstr("more than 1,000 outcomes"));
    EXPECT_EQ(on(net, "generate", {"--strategy", "walk", "-o", suite}).status, 0);
    EXPECT_EQ(on(net, "coverage", {suite}).status, 0);
}

TEST_F(NetsWithChance, ASimulationGivesEachOutcomeItsOwnChance) {
    const nlohmann::json estimate =
        on(replaced(dice, "discrete (1, 3)", "1 + bernoulli 0.1"), "simulate",
           {"--runs", "4000", "--until", "mem Table 2", "--json"})
            .json();
    EXPECT_NEAR(estimate["share"], 0.1, 0.02);
}

TEST_F(NetsWithChance, ReferencesArePartOfTheState) {
    const std::string net = R"(val serial = ref 0; fun fresh () = (inc serial; !serial);
        place Blank = 5; place Stamped : int;
        transition Stamp [!serial < 3] in Blank out Stamped : fresh ();
        transition Reset [!serial = 3] in Stamped : 3 code () = serial := 9;
        property Ends = A<> !serial = 9 andalso Stamped == 1`1 ++ 1`2;)";
    EXPECT_EQ(states_of(net), 5);
    EXPECT_EQ(on(replaced(net, "!serial = 9", "9 = !serial"), "verify").status, 0);
    EXPECT_EQ(on(net, "generate", {"-o", suite}).status, 0);
    EXPECT_EQ(on(net, "coverage", {suite}).status, 0);
    EXPECT_THAT(on(net, "simulate", {"--seed", "1"}).out, HasSubstr("After 4 steps"));
}

TEST_F(NetsWithChance, GoalsAndResultsSeeTheReferencesOfTheirStep) {
    const std::string net = R"(val n = ref 0; place P = 1;
        transition T [!n < 2] returns !n in P out P code () = inc n; goal Second = T where !n = 1;)";
    EXPECT_EQ(on(net, "explore", {"--json"}).json()["goals"]["Second"], 1);
    on(net, "generate", {"-o", suite});
    const std::string adapter = folder.write("count.sh", R"(n=0; while read -r line; do
        case $line in *reset*) n=0; echo '{}';; *) n=$((n + 1)); echo "{\"result\": $n}";; esac; done)");
    const Outcome tested = tinct({"run", suite, "--", "sh", adapter});
    EXPECT_EQ(tested.status, 0) << tested.out;
}

TEST_F(NetsWithChance, WhatAGuardWritesIsUndone) {
    const std::string net = R"(val n = ref 0; place P = 1; place Q : int;
        transition T [(n := 7; discrete (1, 1) = 1)] in P out Q : !n; transition U in Q : 9 code () = inc n;)";
    EXPECT_EQ(on(net, "simulate", {"--seed", "1", "--json"}).json()["marking"]["Q"], "1`0");
}

TEST_F(NetsWithChance, ASampleOfOutcomesNeverJudgesASystemThatDrawsForItself) {
    const std::string net =
        "place P = 1; place Q : int; transition T label () in P out Q : DRAW; observe Q;";
    const std::string adapter =
        folder.write("a.sh", R"(while read -r line; do echo '{"observed": {"Q": []}}'; done)");
    const auto refusal = [&](const char* draw) {
        return on(replaced(net, "DRAW", draw), "run", {"--max-steps", "5", "--", "sh", adapter})
            .error;
    };
    EXPECT_THAT(refusal("poisson 50.0"), HasSubstr("this label hides what T draws"));
    EXPECT_THAT(refusal("discrete (1, 5000)"), HasSubstr("more than 1,000 outcomes"));
}

TEST_F(NetsWithChance, ADelayThatWritesCannotBeIgnored) {
    const std::string net = "val n = ref 0; fun next () = (inc n; 1);" + traffic_light;
    for (const std::string& changed :
         {replaced(net, "delay 30", "delay next ()"),
          replaced(net, "out Light : Red", "out Light : Red @+ next ()")}) {
        EXPECT_THAT(on(changed, "deadlocks", {"--clock", "ignored"}).error,
                    HasSubstr("this delay writes references"));
    }
}

TEST_F(NetsWithChance, AFunctionsOwnReferencesAreNoState) {
    EXPECT_EQ(states_of(R"(val last = ref 0; var n : int; place P : int = 0;
        fun flip n = let val own = ref n in own := 1 - !own; last := !own; !own end;
        transition Flip in P : n out P : flip n;)"),
              2);
}

TEST_F(NetsWithChance, WhatIsWrittenToALogIsDiscarded) {
    const Outcome outcome = on(R"(var n : int; place A = 1; place B : int;
        fun note s = let val f = TextIO.openAppend "log.txt" in TextIO.output (f, s); TextIO.closeOut f; 1 end;
        transition Step in A code (n) = note "step" out B : n;)",
                               "explore", {"--json"});
    EXPECT_EQ(outcome.json()["states"], 2);
    EXPECT_THAT(outcome.error, HasSubstr("note: what the net writes to files is discarded"));
    EXPECT_FALSE(std::filesystem::exists("log.txt"));
}

TEST_F(NetsWithChance, ARelativeClockMakesACycleFinite) {
    EXPECT_THAT(on(traffic_light, "explore", {"--max-states", "50"}).out,
                HasSubstr("--clock relative"));
    EXPECT_EQ(states_of(traffic_light, {"--clock", "relative"}), 2);
    EXPECT_EQ(on(traffic_light, "generate", {"--clock", "relative", "-o", suite}).status, 0);
    EXPECT_THAT(folder.read("suite.json"), HasSubstr(R"("times":["0","30"])"));
    EXPECT_EQ(on(traffic_light, "coverage", {suite}).status, 0);
    EXPECT_THAT(
        on(replaced(traffic_light, "delay 20", "delay time ()"), "explore", {"--clock", "relative"})
            .error,
        HasSubstr("the delay of Halt reads the clock, so the clock cannot be relative"));
    EXPECT_THAT(on(replaced(traffic_light, "out Light : Red", "out Light : Red @ 99"), "explore",
                   {"--clock", "relative"})
                    .error,
                HasSubstr("sets a time with '@'"));
}

TEST_F(NetsWithChance, AnIgnoredClockDropsDelaysAndSaysSo) {
    const std::string net =
        "time real;" + replaced(replaced(traffic_light, "delay 30", "delay exponential 1.0"),
                                "out Light : Red", "out Light : Red @+ uniform (1.0, 2.0)");
    const Outcome outcome = on(net, "explore", {"--clock", "ignored", "--json"});
    EXPECT_EQ(outcome.json()["states"], 2);
    EXPECT_EQ(outcome.json()["clock"], "ignored");
    EXPECT_THAT(on(net, "deadlocks", {"--clock", "ignored"}).out,
                HasSubstr("covers more than the timed net can do"));
}

TEST_F(NetsWithChance, AnIgnoredClockKeepsWhatOnlyADelayLetHappen) {
    const std::string net =
        R"(colset T = unit timed; place Late : T = 1`()@5; place Key = 1; place Taken;
        transition Urgent priority P_HIGH in Late : () in Key; transition Early in Key out Taken;)";
    EXPECT_EQ(on(net, "verify", {"--query", "E<> size Taken = 1", "--clock", "ignored"}).status, 0);
}

TEST_F(NetsWithChance, WalksMakeASuiteForANetWithoutAStateSpace) {
    EXPECT_THAT(tinct({"explore", waiting_line}).error, HasSubstr("cannot be listed"));
    const auto generated = [&](const char* threads) {
        EXPECT_EQ(tinct({"generate", waiting_line, "--max-steps", "60", "--max-states", "2000",
                         "--threads", threads, "-o", suite})
                      .status,
                  0);
        return folder.read("suite.json");
    };
    EXPECT_EQ(generated("1"), generated("3"));
    EXPECT_EQ(tinct({"coverage", waiting_line, suite}).status, 0);
}

TEST_F(NetsWithChance, ASavedRunIsFollowedWithItsDraws) {
    const std::string net = R"(time real; colset R = real timed; var r : R; val count = ref 0;
        place P : R = 1`(uniform (0.0, 1.0)) ++ 1`2.0; place Log : int;
        var u : real; transition Lucky [u = uniform (0.0, 1.0), u < 0.7] in P : r out P : r @+ 1.0;
        transition Step in P : r out P : (r + normal (0.0, 1.0)) @+ exponential 1.0 out Log : (inc count; !count);)";
    const nlohmann::json run =
        on(net, "simulate", {"--seed", "5", "--max-steps", "30", "-o", suite, "--json"}).json();
    const nlohmann::json replayed = on(net, "simulate", {"--replay", suite, "--json"}).json();
    EXPECT_EQ(replayed["valid"], true);
    EXPECT_EQ(replayed["marking"], run["marking"]);
    EXPECT_EQ(on(net, "coverage", {suite, "--max-states", "500"}).status, 0);
    folder.write("adapter.sh", "while read -r line; do echo '{}'; done");
    const Outcome tested =
        tinct({"run", suite, "--max-states", "500", "--", "sh", folder.path("adapter.sh")});
    EXPECT_EQ(tested.status, 0) << tested.out << tested.error;
}

TEST_F(NetsWithChance, ARunSavedAtThePromptKeepsItsRandomInitialMarking) {
    const std::string net = folder.write(
        "net.tinct", "var r : real; place P : real = uniform (0.0, 1.0); transition T in P : r;");
    tinct({"simulate", net, "--interactive", "--seed", "7"}, "1\nsave " + suite + "\n");
    EXPECT_THAT(folder.read("suite.json"), HasSubstr("place:P="));
    EXPECT_EQ(tinct({"simulate", net, "--replay", suite, "--json"}).json()["valid"], true);
}

TEST_F(NetsWithChance, SavedFailuresNeedNoStateSpace) {
    const std::string net = "place P : real; transition T out P : uniform (0.0, 1.0);";
    folder.write(
        "adapter.sh",
        R"(read -r line; echo '{}'; while read -r line; do echo '{"refused":true}'; done)");
    EXPECT_EQ(
        on(net, "run", {"--max-states", "100", "-o", suite, "--", "sh", folder.path("adapter.sh")})
            .status,
        1);
    EXPECT_EQ(on(net, "coverage", {suite, "--max-states", "100"}).status, 0);
}

TEST_F(NetsWithChance, ADrawThatCannotHappenMakesATestInvalid) {
    on(dice, "generate", {"-o", suite});
    EXPECT_EQ(on(replaced(dice, "discrete (1, 3)", "discrete (1, 2)"), "coverage", {suite}).status,
              1);
}

TEST_F(NetsWithChance, ASeedGivesTheSameDrawsOnEveryBuild) {
    const std::string net = R"(place Go = 1; place Whole : int; place Part : real;
        transition Draw in Go out Whole : [discrete (1, 1000000), poisson 50.0, binomial (100, 0.3)]
        out Part : [exponential 1.0, normal (0.0, 1.0), uniform (2.0, 2.0)];)";
    EXPECT_EQ(on(net, "simulate", {"--seed", "1", "--json"}).json()["trace"][0]["binding"]["draws"],
              "\"136408 54 23 1.007556215800408 1.7794682645389797 2\"");
}

nlohmann::json measure_in(const Outcome& outcome, const std::string& name,
                          const std::string& kind) {
    const nlohmann::json report = outcome.json();
    for (const nlohmann::json& measure : report["measures"]) {
        if (measure["name"] == name && measure["kind"] == kind) {
            return measure;
        }
    }
    throw std::runtime_error("no " + name + " in " + outcome.out + outcome.error);
}

void expect_in_interval(const nlohmann::json& measure, double textbook) {
    EXPECT_LT(measure["low"], textbook) << measure;
    EXPECT_GT(measure["high"], textbook) << measure;
    EXPECT_LT(measure["high"].get<double>() - measure["low"].get<double>(), textbook / 4)
        << measure;
}

TEST(Measures, TheIntervalsOfAQueueHoldTheTextbookValues) {
    const auto measured = [](const char* arrivals, const char* servers) {
        return tinct({"simulate", waiting_line, "--set", arrivals, "--set", servers, "--runs", "20",
                      "--stop-time", "2000", "--warm-up", "100", "--json"});
    };
    const Outcome one = measured("Arrivals=0.5", "Servers=1");
    expect_in_interval(measure_in(one, "Stay", "mean"), 2);
    expect_in_interval(measure_in(one, "Present", "time average"), 1);
    expect_in_interval(measure_in(one, "Departures", "rate"), 0.5);
    const Outcome two = measured("Arrivals=1.0", "Servers=2");
    expect_in_interval(measure_in(two, "Stay", "mean"), 4.0 / 3);
    expect_in_interval(measure_in(two, "Present", "time average"), 4.0 / 3);
}

TEST(ParallelMeasures, AreTheSameAtAnyThreadCount) {
    const auto measured = [](const char* threads) {
        return tinct({"simulate", waiting_line, "--runs", "9", "--stop-time", "50", "--threads",
                      threads, "--json"})
            .out;
    };
    EXPECT_EQ(measured("1"), measured("3"));
}

TEST_F(NetsWithChance, MeasuresKeepToTheWarmUpAndTheStoppingTime) {
    const std::string net =
        traffic_light + R"(measure Green = cf (Green, Light); measure Goes on Go;
        measure When = time () on Halt where mem Light Green andalso mem Light' Red;)";
    const Outcome outcome = on(net, "simulate",
                               {"--runs", "2", "--warm-up", "10", "--stop-time", "110", "--csv",
                                folder.path("m.csv"), "--json"});
    // Go occurs at 0, 50 and 100, and Halt at 30 and 80.
    EXPECT_EQ(measure_in(outcome, "Green", "time average")["mean"], 0.6);
    EXPECT_EQ(measure_in(outcome, "Goes", "count")["mean"], 2);
    EXPECT_EQ(measure_in(outcome, "When", "mean")["mean"], 55);
    EXPECT_THAT(folder.read("m.csv"), HasSubstr("When,mean,2,55,55,55,30,80"));
    on(net, "convert", {"-o", folder.path("again.tinct")});
    EXPECT_THAT(folder.read("again.tinct"), HasSubstr("measure Goes on Go;"));
    on(net, "report", {"--max-states", "20", "-o", folder.path("page.html")});
    EXPECT_THAT(folder.read("page.html"), HasSubstr("Goes, rate, run by run"));
}

TEST_F(NetsWithChance, AnEventAtTheEndOfTheWindowBelongsToTheNext) {
    const auto rate = [&](const std::string& net) {
        return measure_in(on(net + "measure C on T;", "simulate",
                             {"--runs", "2", "--warm-up", "50", "--stop-time", "100", "--json"}),
                          "C", "rate")["mean"];
    };
    EXPECT_EQ(rate("place P = 1; transition T in P out P;"), 1);
    EXPECT_EQ(rate("colset U = unit timed; place P : U = (); transition T delay 10 in P out P;"),
              0.1);
}

TEST_F(NetsWithChance, MeasureIsStillFreeAsAName) {
    EXPECT_EQ(states_of("val measure = 2; val on = 1; place P = on +\nmeasure; transition T in P;"),
              4);
}

TEST_F(NetsWithChance, MonitorsOfCpnToolsMeasureAndStop) {
    const std::string file = folder.write("net.cpn", R"(<workspaceElements><cpnet>
        <globbox><ml>colset N = int; var n : N;</ml></globbox>
        <page id="g"><pageattr name="Top"/>
          <place id="p"><text>Next</text><type><text>N</text></type><initmark><text>1</text></initmark></place>
          <place id="q"><text>Seen</text><type><text>N</text></type></place>
          <trans id="t"><text>Step</text></trans>
          <arc orientation="PtoT"><transend idref="t"/><placeend idref="p"/><annot><text>n</text></annot></arc>
          <arc orientation="TtoP"><transend idref="t"/><placeend idref="p"/><annot><text>n + 1</text></annot></arc>
          <arc orientation="TtoP"><transend idref="t"/><placeend idref="q"/><annot><text>n</text></annot></arc>
        </page><instances><instance id="i" page="g"/></instances><monitorblock>
          <monitor name="Pile size" type="0"><node idref="q" pageinstanceidref="i"/></monitor>
          <monitor name="Steps" type="6"><node idref="t" pageinstanceidref="i"/></monitor>
          <monitor name="Off" type="6" disabled="true"><node idref="t" pageinstanceidref="i"/></monitor>
          <monitor name="Even" type="3"><node idref="t" pageinstanceidref="i"/><node idref="q" pageinstanceidref="i"/>
            <declaration name="Predicate"><ml>fun pred (Top'Step (1, {n}), Top'Seen_1_mark : N ms) = n mod 2 = 0 | pred _ = false</ml></declaration>
            <declaration name="Observer"><ml>fun obs (_, Top'Seen_1_mark : N ms) = size Top'Seen_1_mark</ml></declaration>
            <declaration name="Init function"><ml>fun init _ = SOME 0</ml></declaration>
            <declaration name="Stop"><ml>fun stop _ = NONE</ml></declaration></monitor>
          <monitor name="Enough" type="1">
            <declaration name="Predicate"><ml>fun pred () = Even.sum () >= 6</ml></declaration></monitor>
        </monitorblock></cpnet></workspaceElements>)");
    const Outcome outcome = tinct({"simulate", file, "--seed", "1", "--json"});
    EXPECT_EQ(outcome.json()["breakpoint"], "Enough") << outcome.error;
    EXPECT_EQ(measure_in(outcome, "Steps", "count")["mean"], 4);
    EXPECT_EQ(measure_in(outcome, "Pile_size", "mean")["mean"], 2);
    EXPECT_EQ(measure_in(outcome, "Even", "mean")["observations"], 3);
    EXPECT_THAT(outcome.out, Not(HasSubstr("Off")));
}

} // namespace
} // namespace tinct::test
