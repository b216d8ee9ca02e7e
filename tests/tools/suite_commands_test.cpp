#include "support/program.hpp"
#include "support/support.hpp"

namespace tinct::test {
namespace {

const std::string counter = R"(
    var n : int;
    place P : int = 0;
    transition Up [n < 2] label n in P : n out P : n + 1;
    transition Skip [n = 0] in P : n out P : 2;
    final P == 1`2;)";

TEST(Generate, TakesGoalsFromTheCommandLineAndKeepsThemInTheSuite) {
    const Folder folder;
    const std::string net = folder.write("net.tinct", counter);
    const std::string suite = folder.path("suite.json");
    const Outcome made =
        tinct({"generate", net, "--goal", "Up where n = 1", "--goal", "Far = Skip", "--cover",
               "states", "--strategy", "minimal", "-o", suite, "--json"});
    EXPECT_EQ(made.json()["criterion"], "states,Goal1,Far");
    const nlohmann::json checked = tinct({"coverage", net, suite, "--json"}).json();
    EXPECT_EQ(checked["covered"], 5);
    EXPECT_EQ(checked["lower_bound"], 2);
    EXPECT_THAT(tinct({"generate", net, "--goal", "Upp"}).error, HasSubstr("did you mean 'Up'"));
}

TEST(CoverageCommand, AFalseCertificateIsAFinding) {
    const Folder folder;
    const std::string net = folder.write("net.tinct", counter);
    tinct({"generate", net, "--strategy", "minimal", "-o", folder.path("suite.json")});
    EXPECT_THAT(tinct({"coverage", net, folder.path("suite.json")}).out,
                HasSubstr("The certificate holds"));
    const std::string forged =
        folder.write("forged.json", replaced(folder.read("suite.json"), "\"lower_bound\": 2",
                                             "\"lower_bound\": 3"));
    const Outcome outcome = tinct({"coverage", net, forged, "--json"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_FALSE(outcome.json().contains("lower_bound"));
}

TEST(SinceCommand, FollowsTheTrolleysToALowerThreshold) {
    const Folder folder;
    const std::string suite = folder.path("suite.json");
    tinct({"generate", trolleys, "--variant", "CPN3", "-o", suite});
    const nlohmann::json stale =
        tinct({"coverage", trolleys, suite, "--set", "Threshold=15", "--json"}).json();
    const nlohmann::json fresh =
        tinct({"generate", trolleys, "--since", suite, "--set", "Threshold=15", "--json"}).json();
    EXPECT_EQ(fresh["complete"], true);
    EXPECT_EQ(fresh["kept"], stale["tests"].get<std::size_t>() - stale["invalid_tests"].size());

    tinct({"generate", trolleys, "--variant", "CPN1", "--cover", "R1", "-o", suite});
    EXPECT_THAT(tinct({"generate", trolleys, "--since", suite, "--set", "Threshold=15"}).out,
                HasSubstr("R1 no longer occurs"));
}

TEST(SinceCommand, LeavesAnUpToDateSuiteAsItIs) {
    const Folder folder;
    const std::string net = folder.write("net.tinct", counter + "level A without Skip; level B;");
    const std::string suite = folder.path("suite.json");
    tinct({"generate", net, "--incremental", "--strategy", "minimal", "-o", suite});
    const std::string before = folder.read("suite.json");
    EXPECT_EQ(tinct({"generate", net, "--since", suite, "-o", suite, "--json"}).json()["kept"], 2);
    EXPECT_EQ(tinct({"generate", net, "--since", suite, "-o", suite, "--max-states", "2"}).status,
              3);
    EXPECT_EQ(tinct({"generate", net, "--since", suite, "-o", suite, "--variant", "A"}).status, 2);
    EXPECT_EQ(folder.read("suite.json"), before);
    EXPECT_EQ(tinct({"coverage", net, suite, "--json"}).json()["complete"], true);
}

TEST(SinceCommand, DropsRedundantTestsOnlyOnRequest) {
    const Folder folder;
    const std::string net = folder.write("net.tinct", counter);
    const std::string suite = folder.path("suite.json");
    tinct({"generate", net, "-o", suite});
    std::vector<std::string> words{"generate", net,      "--since", suite,
                                   "--cover",  "states", "--json"};
    EXPECT_EQ(tinct(words).json()["dropped"], 0);
    words.emplace_back("--drop-redundant");
    EXPECT_EQ(tinct(words).json()["dropped"], 1);
}

TEST(Compare, SetsTwoNetsSideBySideByValue) {
    const Folder folder;
    const std::string later = folder.write("later.tinct", "place Empty;" + counter);
    const std::string earlier =
        folder.write("earlier.tinct", replaced(counter, "n = 0]", "n = 9]"));
    const nlohmann::json report = tinct({"compare", earlier, later, "--json"}).json();
    const nlohmann::json& level = report["levels"][1];
    EXPECT_EQ(level["goal"], "new-labels");
    EXPECT_EQ(level["goal_pairs"], 1);
    EXPECT_EQ(level["shared"][0]["states"], 3);
    EXPECT_EQ(level["shared"][0]["state_pairs"], 2);
    EXPECT_EQ(level["replays"][0]["run_to_end"], 1);
    EXPECT_EQ(level["replays"][0]["divergences"][0]["label"], "Skip {n=0}");
    EXPECT_EQ(report["pairs_left_out"], 0);
}

TEST(Compare, FollowsEveryEventThatCarriesALabel) {
    const Folder folder;
    const std::string net = folder.write("net.tinct", R"(
        param Ways = 1; colset Way = int with 1..Ways; var w : Way;
        place Start = 1; place P : Way;
        transition Go label () in Start out P : w;
        transition Finish label () in P : Ways;
        level One; level Two with Ways = 2;)");
    const nlohmann::json replay =
        tinct({"compare", net, "--json"}).json()["levels"][0]["replays"][1];
    EXPECT_EQ(replay["run_to_end"], 1);
    EXPECT_EQ(replay["pairs_covered"], 3);
}

TEST(Compare, WritesEachFormatAndMarksAPartialResult) {
    const auto report = [](const std::string& format, const std::string& most_states) {
        return tinct({"compare", trolleys, "--variants", "CPN0,CPN1", "--strategy", "minimal",
                      "--format", format, "--max-states", most_states})
            .out;
    };
    EXPECT_THAT(report("markdown", "999"), HasSubstr("| all pairs: tests | 175 | 220 |"));
    EXPECT_THAT(report("csv", "999"), HasSubstr("sizes,state pairs,CPN1,2080\r\n"));
    EXPECT_THAT(report("text", "99"), HasSubstr("PARTIAL"));
    EXPECT_THAT(report("csv", "99"), HasSubstr("complete,false"));
}

/// Exports from a net whose names and tokens would break a careless writer.
class Export : public testing::Test {
protected:
    std::string exported(const std::string& input, const std::string& name) {
        const Outcome outcome = tinct({"export", input, "-o", folder.path(name)});
        EXPECT_EQ(outcome.status, 0) << outcome.error;
        return folder.read(name);
    }

    std::string suite() {
        tinct({"generate", net, "-o", folder.path("suite.json")});
        return folder.path("suite.json");
    }

    Folder folder;
    std::string net = folder.write("net.tinct", R"(
        colset R = record tag : int * text : string; colset U = union Some : R + Nothing;
        var r : R;
        place "@P" : R = {tag = ~1, text = "<é&\"|`"}; place Q : U;
        transition "=T" label #text r in "@P" : r out Q : Some r;)");
};

TEST_F(Export, CsvHoldsNoFormula) {
    const std::string csv = exported(suite(), "steps.csv");
    EXPECT_THAT(csv, HasSubstr(R"(,deadlock,1,"'=T ""<é&\""|`""",'=T,)"));
    EXPECT_THAT(csv, HasSubstr(R"(,"'@P: 1`{tag= ~1)"));
}

TEST_F(Export, MarkdownShowsTextAsItIs) {
    EXPECT_THAT(exported(suite(), "steps.md"), HasSubstr(R"(1. `` =T "<é&\"|`" ``)"));
}

TEST_F(Export, ItfHoldsTypedValues) {
    const nlohmann::json trace = nlohmann::json::parse(exported(suite(), "test.itf.json"));
    const nlohmann::json token =
        nlohmann::json::parse(R"({"tag_":{"#bigint":"-1"},"text":"<é&\"|`"})");
    EXPECT_EQ(trace["#meta"]["varTypes"]["@P"], "{ tag_: Int, text: Str } -> Int");
    EXPECT_EQ(trace["states"][0]["@P"]["#map"][0][0], token);
    EXPECT_EQ(trace["states"][1]["Q"]["#map"][0][0]["tag"], "Some");
    EXPECT_EQ(trace["states"][1]["mbt::actionTaken"], "=T");
    EXPECT_EQ(trace["states"][1]["mbt::nondetPicks"]["r"]["value"], token);
}

TEST_F(Export, ATestsNameCannotLeadOutOfTheFolder) {
    suite();
    const std::string renamed =
        folder.write("renamed.json", replaced(folder.read("suite.json"), "test_", "../"));
    EXPECT_EQ(tinct({"export", renamed, "--format", "itf", "-o", folder.path("traces")}).status, 0);
    EXPECT_TRUE(std::filesystem::directory_iterator(folder.path("traces"))
                    ->path()
                    .filename()
                    .string()
                    .starts_with("%2E%2E%2F"));
}

TEST_F(Export, GraphsEscapeTheirLabels) {
    EXPECT_EQ(exported(net, "graph.aut"), "des (0,1,2)\n(0,\"=T %22<%C3%A9&\\%22|`%22\",1)\n");
    EXPECT_THAT(exported(net, "graph.dot"), HasSubstr(R"(1 -> 2 [label="=T \"<é&amp;\\\"|`\""];)"));
    EXPECT_THAT(exported(net, "graph.graphml"), HasSubstr(R"(>=T &#34;&#60;é&#38;\&#34;|`&#34;<)"));
    const nlohmann::json graph = nlohmann::json::parse(exported(net, "graph.json"));
    EXPECT_EQ(graph["events"][0]["label"], R"(=T "<é&\"|`")");
    EXPECT_EQ(graph["states"][1]["kind"], "deadlock");
}

TEST_F(Export, APartialGraphSaysSo) {
    EXPECT_EQ(
        tinct({"export", trolleys, "-o", folder.path("part.dot"), "--max-states", "5"}).status, 3);
    EXPECT_THAT(folder.read("part.dot"), HasSubstr("PARTIAL"));
}

} // namespace
} // namespace tinct::test
