#include "cpn/source/files.hpp"
#include "support/program.hpp"
#include "support/suites.hpp"
#include "testgen/suite/suite_file.hpp"

namespace tinct::test {
namespace {

/// The stored suite of version 2 with its net, and an adapter for it that logs what it is asked.
class Lock {
public:
    explicit Lock(const std::string& from = "tinct 1;", const std::string& to = "tinct 1;") {
        const std::string stem = TINCT_SOURCE_DIR "/tests/tools/stored/version2";
        folder.write("version2.tinct", replaced(read_source(stem + ".tinct")->text, from, to));
        folder.write("suite.json", read_source(stem + ".json")->text);
    }

    /// `twist` may change `allowed` before each answer.
    Outcome run(std::vector<std::string> words, const std::string& twist = "pass") const {
        const std::string script = R"(
import json, sys
for line in sys.stdin:
    request, answer = json.loads(line), {}
    if request["do"] == "reset":
        used = []
    elif request["do"] == "perform":
        name, key = request["transition"], request["label"]
        allowed = key in used if name == "Return" else key < 3 and key not in used
        )" + twist + R"(
        print(name, key, sorted(used), file=open(sys.argv[1], "a"))
        if allowed:
            used = [other for other in used if other != key] + [key] * (name == "Open")
        else:
            answer["refused"] = True
    print(json.dumps(answer | {"observed": {"Used": used}}), flush=True)
)";
        words.insert(words.begin(), {"run", suite});
        words.insert(words.end(), {"--", "/usr/bin/python3", folder.write("adapter.py", script),
                                   folder.write("log", "")});
        return tinct(words);
    }

    std::string exported(const std::string& file, std::vector<std::string> words = {}) const {
        words.insert(words.begin(), {"export", suite, "-o", folder.path(file)});
        EXPECT_EQ(tinct(words).status, 0);
        return folder.read(file);
    }

    Folder folder;
    std::string net = folder.path("version2.tinct");
    std::string suite = folder.path("suite.json");
};

const std::string takes_third_key = "allowed = allowed or key == 3";

TEST(RunRefusals, AsksJustTheStepsOfTheSuiteInTheirOrder) {
    const Lock lock;
    const Outcome outcome = lock.run({});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, HasSubstr("2 tests with 7 steps cover 2 of 2 transitions"));
    EXPECT_EQ(lock.folder.read("log"), "Return 1 []\nOpen 1 []\nOpen 1 [1]\nReturn 1 [1]\n"
                                       "Open 2 []\nOpen 1 [2]\nOpen 3 [1, 2]\n");
}

TEST(RunRefusals, AddsNegativeStepsWithoutAskingTheSameTwice) {
    const Lock lock;
    EXPECT_EQ(lock.run({"--negative", "--test", "first"}).status, 0);
    EXPECT_EQ(lock.folder.read("log"), "Return 2 []\nOpen 3 []\nReturn 1 []\nOpen 1 []\n"
                                       "Return 2 [1]\nOpen 3 [1]\nOpen 1 [1]\nReturn 1 [1]\n");
}

TEST(RunRefusals, ShrinksReplaysAndSavesALabelThatNeverOccurs) {
    const Lock lock;
    const std::string saved = lock.folder.path("failures.json");
    const Outcome outcome = lock.run({"--json", "-o", saved}, takes_third_key);
    EXPECT_EQ(outcome.status, 1);
    const nlohmann::json cause = outcome.json()["causes"][0];
    EXPECT_EQ(cause["cause"], "Open is performed where the net forbids it");
    EXPECT_EQ(cause["steps"], nlohmann::json({"not Open 3"}));
    EXPECT_THAT(tinct({"simulate", lock.net, "--replay", saved}).out, HasSubstr("1.  not Open 3"));

    EXPECT_EQ(lock.run({"--steps", "not Open 3"}, takes_third_key).status, 1);
    EXPECT_EQ(lock.run({"--steps", "not Open 3", "--test", "first"}).status, 0);
}

TEST(RunRefusals, ShrinksAndReplaysBeyondAPartialGraph) {
    const Lock lock("observe", "place Log; transition Note label () out Log; observe");
    const std::vector<std::string> few{"--max-states", "1", "--json", "--test", "second"};
    const Outcome outcome = lock.run(few, takes_third_key + " and 1 in used");
    EXPECT_EQ(outcome.json()["causes"][0]["steps"], nlohmann::json({"Open 1", "not Open 3"}));
    EXPECT_EQ(outcome.json()["complete"], false);

    std::vector<std::string> words = few;
    words.insert(words.end(), {"--steps", "Open 1; Open 2; Return 2; not Open 3; Return 1"});
    EXPECT_EQ(lock.run(words).status, 0);
}

TEST(RunRefusals, RejectsOneThatTheNetAllows) {
    const Outcome outcome = Lock("1`2;", "1`2 ++ 1`3;").run({});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.error, HasSubstr("step 3 does not fit the net: the test expects 'Open 3' "
                                         "to be refused, but the net allows it"));
}

TEST(RunRefusals, RejectsOneThatRestsOnAnAssumption) {
    const Outcome outcome = Lock("in Used", "assume in Used").run({});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.error, HasSubstr("'Return 1' to be refused, but only an assumed part"));
}

TEST(RunRefusals, LeavesOutThoseOfTheSystemsOwnEvents) {
    const Lock lock;
    const Outcome outcome = lock.run({"--system", "Open where k = 3"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.error, HasSubstr("leaves out 1 refused step"));
    EXPECT_THAT(lock.folder.read("log"), Not(HasSubstr("Open 3")));
}

TEST(RunRefusals, CountsWhatFollowsOneThatIsLeftOut) {
    const Lock lock;
    lock.folder.write("suite.json",
                      replaced(lock.folder.read("suite.json"), "[0,1,2,3]", "[5,1,3]"));
    EXPECT_THAT(lock.run({"--system", "Open where k = 3"}).out, HasSubstr("2 of 2 transitions"));
}

TEST(RunRefusals, SkipsOneThatTheSystemsChoiceHasAllowed) {
    const Folder folder;
    const std::string text = R"(var b : bool; place Start = 1; place Side : bool;
        transition Toss label () in Start out Side : b;
        transition Win in Side : true;
        observe Heads = Side = [true];)";
    const NetPointer net = prepared(text);
    tinct::Run run(net->initial_marking);
    run.add(FiringRule(*net).occurrences(run.last).at(0));
    run.steps.push_back({{1}, {}, true});
    folder.write("net.tinct", text);
    write_suite({"net.tinct", {part_of(*net, {}, run)}}, folder.path("suite.json"));
    const std::string adapter = R"(read -r line; echo '{"observed":{"Heads":false}}'
                                   read -r line; echo '{"observed":{"Heads":true}}')";
    const Outcome outcome = tinct({"run", folder.path("suite.json"), "--steps", "Toss; not Win",
                                   "--json", "--", "sh", "-c", adapter});
    EXPECT_EQ(outcome.json()["steps"], 1);
    EXPECT_EQ(outcome.json()["inconclusive"], 1);
}

TEST(MutateRefusals, KillWhatOnlyAllowsMore) {
    const Lock lock("Open label k in Keys : k", "Open [k < 3] label k in Keys : k");
    lock.folder.write("version2.tinct",
                      replaced(lock.folder.read("version2.tinct"), "1`2;", "1`2 ++ 1`3;"));
    const nlohmann::json report = tinct({"mutate", lock.net, lock.suite, "--json"}).json();
    const auto dropped = std::ranges::find_if(report["mutants"], [](const nlohmann::json& mutant) {
        return mutant["kind"] == "condition-dropped";
    });
    EXPECT_EQ(dropped->at("killed_by"), "second");
}

TEST(MutateRefusals, ClaimsNoProofFromAPartialGraph) {
    const Lock lock("observe", "place Log; transition Note [false] in Log; "
                               "transition Tick out Log; observe");
    const nlohmann::json report =
        tinct({"mutate", lock.net, lock.suite, "--max-states", "50", "--json"}).json();
    EXPECT_EQ(report["equivalent"], 0);
    EXPECT_EQ(report["foreign"], 0);
    EXPECT_GT(report["survived"], 0);
}

TEST(ExportRefusals, MarksThemInEveryFormat) {
    const Lock lock;
    EXPECT_THAT(lock.exported("steps.md"), HasSubstr("3. `Open 3` must be refused\n"));
    EXPECT_THAT(lock.exported("steps.csv"),
                AllOf(HasSubstr("gains,refused\r\n"), HasSubstr("3,Open 3,Open,k=3,,,true\r\n"),
                      HasSubstr("Used: 1`2,false\r\n")));
    EXPECT_THAT(lock.exported("test.mmd", {"--test", "second"}), HasSubstr("3. not Open 3"));

    const auto states =
        nlohmann::json::parse(lock.exported("test.itf.json", {"--test", "second"}))["states"];
    EXPECT_EQ(states[2]["mbt::refused"], false);
    EXPECT_EQ(states[3]["mbt::refused"], true);
    EXPECT_EQ(states[3]["Used"], states[2]["Used"]);

    tinct({"export", lock.suite, "--format", "pytest", "-o", lock.folder.path("py")});
    const auto data = nlohmann::json::parse(lock.folder.read("py/suite_data.json"));
    const nlohmann::json last = data["tests"][1]["steps"][2];
    EXPECT_EQ(data["events"][last[0].get<std::size_t>()]["text"], "Open 3");
    EXPECT_EQ(last[1], false);
}

TEST(ExportRefusals, MoveNoAgent) {
    const Folder folder;
    const std::string text = "agent A initial S; final T; S -> T; end;";
    const NetPointer net = prepared(text);
    const SuitePart part = walked_part(*net, {}, 1, 2);
    const std::string suite = folder.path("suite.json");
    const std::string file = folder.write("net.tinct", text);
    write_suite({"net.tinct", {part}}, suite);
    const std::string refusal = "not " + part.steps[1].label;
    tinct({"export", suite, "-o", folder.path("test.puml")});
    EXPECT_THAT(folder.read("test.puml"), HasSubstr("rnote over L0 : 2. not "));
    EXPECT_THAT(tinct({"simulate", file, "--replay", suite}).out,
                HasSubstr(refusal + "\n  ending"));
}

TEST(ReplayRefusals, ShowsThemAndGoesOnAtThePrompt) {
    const Lock lock;
    const std::vector<std::string> words{"simulate", lock.net, "--replay",
                                         lock.suite, "--test", "second"};
    const auto with = [&](const std::string& option) {
        std::vector<std::string> all = words;
        all.push_back(option);
        return tinct(all, "quit\n");
    };
    const nlohmann::json trace = with("--json").json()["trace"];
    EXPECT_FALSE(trace[1].contains("refused"));
    EXPECT_EQ(trace[2]["refused"], true);
    EXPECT_THAT(with("--interactive").out, HasSubstr("Return 2"));
}

TEST(ReportRefusals, HandsThemToThePlayer) {
    const Lock lock;
    const std::string page = lock.folder.path("page.html");
    EXPECT_EQ(tinct({"report", lock.net, "--suite", lock.suite, "-o", page}).status, 0);
    EXPECT_THAT(lock.folder.read("page.html"), HasSubstr(R"(["Open","Open 3",[],true])"));
}

TEST(UpdateRefusals, KeepsThemOrNamesTheTestThatLosesThem) {
    const auto update = [](const Lock& lock, const std::string& most_steps) {
        return tinct({"generate", lock.net, "--since", lock.suite, "--strategy", "minimal",
                      "--max-steps", most_steps, "-o", lock.suite, "--json"})
            .json();
    };
    const Lock same;
    const SuitePart before = read_suite(same.suite).parts[0];
    EXPECT_EQ(update(same, "7")["steps"], 7);
    EXPECT_TRUE(read_suite(same.suite).parts[0].tests == before.tests);
    EXPECT_TRUE(read_suite(same.suite).parts[0].steps == before.steps);
    EXPECT_EQ(tinct({"coverage", same.net, same.suite}).status, 0);
    EXPECT_EQ(update(same, "6")["dropped_tests"], nlohmann::json({"second"}));

    const Lock edited("Return label k", "Return label k + 10");
    const nlohmann::json report = update(edited, "100");
    EXPECT_EQ(report["kept"], 1);
    EXPECT_EQ(report["lost_refusals"], nlohmann::json({report["repaired_tests"][0]["name"]}));
    EXPECT_EQ(tinct({"coverage", edited.net, edited.suite}).status, 0);
}

} // namespace
} // namespace tinct::test
