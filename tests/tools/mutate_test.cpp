#include "support/program.hpp"

namespace tinct::test {
namespace {

const std::string lift = R"(colset Floor = int with 0..3;
var f : Floor;
fun above f = if f < 2 then f + 1 else 2;
fun unused f = f + 7;
place At : Floor = 0;
place Log : Floor;
transition Up [f < 2] label () in At : f out At : above f;
transition Home [f = 2] label () in At : f out At : 0 out Log : 1 inhibit Log;
observe At;
)";

/// The fate of each mutant, under "line: description".
std::multimap<std::string, std::string> statuses(const std::string& net,
                                                 const std::vector<std::string>& generation,
                                                 const std::vector<std::string>& options = {}) {
    const Folder folder;
    const std::string file = folder.write("net.tinct", net);
    std::vector<std::string> words{"generate", file, "-o", folder.path("suite.json")};
    words.insert(words.end(), generation.begin(), generation.end());
    tinct(words);
    words = {"mutate", file, folder.path("suite.json"), "--json"};
    words.insert(words.end(), options.begin(), options.end());
    const nlohmann::json report = tinct(words).json();
    std::multimap<std::string, std::string> result;
    for (const nlohmann::json& mutant : report["mutants"]) {
        std::string status = mutant["fate"];
        for (const std::string step : mutant.value("steps", nlohmann::json::array())) {
            status += ", " + step;
        }
        result.emplace(mutant["line"].dump() + ": " + mutant["description"].get<std::string>(),
                       status);
    }
    return result;
}

auto has_fate(const std::string& mutant, const std::string& status) {
    return testing::Contains(testing::Pair(mutant, status));
}

TEST(Mutate, TellsEachFate) {
    const auto found = statuses(lift, {});
    EXPECT_THAT(found, has_fate("7: this guard of Up is negated", "killed"));
    EXPECT_THAT(found, has_fate("3: 'then' and 'else' are swapped", "killed"));
    EXPECT_THAT(found, has_fate("8: 0 becomes ~1", "killed")); // It leaves the colour set.
    EXPECT_THAT(found, has_fate("7: '<' becomes '<='", "permissive, Up, Up, not Up"));
    EXPECT_THAT(found, has_fate("8: this guard of Home is dropped", "permissive, not Home"));
    EXPECT_THAT(found, has_fate("3: '<' becomes '<='", "equivalent"));
    EXPECT_THAT(found, has_fate("8: 1 becomes 2", "equivalent")); // The log is not observed.
    EXPECT_THAT(found, Not(testing::Contains(testing::Key("4: 7 becomes 8"))));
}

TEST(Mutate, ShowsHowToKillASurvivor) {
    const auto found = statuses(lift, {"--max-steps", "1", "--open-ended"});
    EXPECT_THAT(found, has_fate("8: 0 becomes 1", "survived, Up, Up, Home"));
}

TEST(Mutate, NegativeTestsKillThePermissive) {
    EXPECT_THAT(statuses(lift, {}, {"--negative"}),
                testing::Each(testing::Pair(testing::_,
                                            testing::AnyOf("killed", "equivalent", "stillborn"))));
}

TEST(Mutate, ComparesMarkingsWhenNothingIsObserved) {
    EXPECT_THAT(statuses(replaced(lift, "observe At;", ""), {}),
                has_fate("8: 1 becomes 2", "killed"));
}

TEST(Mutate, AMutantWithoutEndIsNotCalledEquivalent) {
    const std::string net = "place Turn = (); place Junk = ();\n"
                            "transition Go in Turn in Junk out Turn out Junk;\nobserve Turn;";
    EXPECT_THAT(statuses(net, {}), has_fate("2: the arc from Junk to Go is dropped", "undecided"));
}

TEST(Mutate, KnowsTimeAndForeignEventsAndUnboundVariables) {
    const auto found =
        statuses(R"(colset Count = int with 0..9 timed; colset Wide = int with 0..999;
        var n : Count; var w : Wide; place At : Count = 0;
        transition Up [n < 2,
                       w = n] label n delay 3 in At : n out At : n + 1;
        observe At;)",
                 {}, {"--negative"});
    EXPECT_THAT(found, has_fate("4: 3 becomes 4", "killed"));
    EXPECT_THAT(found, has_fate("3: 2 becomes 3", "foreign, Up 0, Up 1, not Up 2"));
    EXPECT_THAT(found, has_fate("4: this guard of Up is negated", "stillborn"));
}

TEST(ParallelMutate, GivesTheSameBytesAtAnyThreadCountAndKeepsAMinimum) {
    const Folder folder;
    const std::string net = folder.write("net.tinct", lift);
    const std::string suite = folder.path("suite.json");
    tinct({"generate", net, "-o", suite});
    const Outcome one = tinct({"mutate", net, suite, "--threads", "1"});
    EXPECT_EQ(one.status, 0);
    EXPECT_THAT(one.out, HasSubstr("7 | transition Up [f < 2]"));
    EXPECT_EQ(tinct({"mutate", net, suite, "--threads", "3"}).out, one.out);
    EXPECT_EQ(tinct({"mutate", net, suite, "--min-score", "100"}).status, 1);
    EXPECT_EQ(tinct({"mutate", net, suite, "--time-limit", "0", "--grace", "600"}).status, 3);
}

TEST(ExportTests, KeepsTheUsersAdapterAndRefusesChoices) {
    const Folder folder;
    const std::string suite = folder.path("suite.json");
    tinct({"generate", folder.write("net.tinct", lift), "-o", suite});
    const std::vector<std::string> words{"export", suite, "--format",
                                         "pytest", "-o",  folder.path(".")};
    folder.write("adapter.py", "mine");
    EXPECT_THAT(tinct(words).out, HasSubstr("Kept your adapter.py"));
    EXPECT_EQ(folder.read("adapter.py"), "mine");
    EXPECT_THAT(folder.read("net_types.py"), HasSubstr("at: list[int]"));
    folder.write("net.tinct", lift + "system Home;");
    EXPECT_THAT(tinct(words).error, HasSubstr("cannot follow its choices"));
    folder.write("net.tinct", replaced(lift, "out At : above f", "out At : above f out Noise : g") +
                                  "var g : Floor; place Noise : Floor;");
    EXPECT_EQ(tinct(words).status, 2);
}

TEST(Observe, IsCheckedAndSurvivesConversion) {
    EXPECT_THAT(error_in(lift + "observe Lag;"), HasSubstr("did you mean 'Log'?"));
    EXPECT_THAT(error_in(lift + "observe At;"), HasSubstr("there is already"));
    EXPECT_THAT(error_in(lift + "observe unordered N = 3;"), HasSubstr("what is unordered"));
    EXPECT_THAT(error_in(lift + "observe F = above;"), HasSubstr("a function cannot be observed"));
    EXPECT_THAT(error_in(lift + "system Up where size Log = 0;"), HasSubstr("Log"));
    const Folder folder;
    const std::string extra =
        "observe unordered Both = At ^^ Log;\n\nsystem Up where f = 1, Home;\n";
    tinct({"convert", folder.write("a.tinct", lift + extra), "-o", folder.path("b.tinct")});
    EXPECT_THAT(folder.read("b.tinct"), HasSubstr("observe At;\n" + extra));
}

} // namespace
} // namespace tinct::test
