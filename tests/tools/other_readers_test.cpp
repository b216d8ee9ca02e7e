// What Jenkins, Apalache and Mermaid demand of the files that they read.

#include "support/program.hpp"

#include <regex>

namespace tinct::test {
namespace {

using NameSet = std::set<std::string>;

std::vector<std::smatch> matches_of(const std::regex& pattern, const std::string& text) {
    return {std::sregex_iterator(text.begin(), text.end(), pattern), {}};
}

// The attributes that junit-10.xsd of Jenkins' xUnit plugin allows on the elements that we write.
TEST(JUnit, KeepsToTheSchemaOfJenkins) {
    const std::map<std::string, NameSet> allowed{
        {"testsuites", {"name", "time", "tests", "failures", "errors"}},
        {"testsuite", {"name", "time", "tests", "failures", "errors", "skipped", "timestamp"}},
        {"testcase", {"name", "time", "classname"}},
        {"failure", {"type", "message"}},
        {"error", {"type", "message"}},
        {"skipped", {"type", "message"}}};
    const Folder folder;
    const std::string net = folder.write("net.tinct", R"(
        colset Way = int with 1..4; var w : Way; place P = 1; place Q : Way;
        transition Go label w in P out Q : w;)");
    tinct({"generate", net, "-o", folder.path("suite.json")});
    const std::string adapter = R"(while read -r line; do case $line in
        *'"label":2'*) echo '{"refused":true,"observed":{}}';;
        *'"label":3'*) exit 1;;
        *) echo '{"observed":{}}';; esac; done)";
    tinct({"run", folder.path("suite.json"), "--max-failures", "2", "--junit", folder.path("r.xml"),
           "--", "sh", "-c", adapter});

    const std::string xml = folder.read("r.xml");
    NameSet elements;
    for (const std::smatch& tag : matches_of(std::regex(R"(<(\w+)([^>]*)>)"), xml)) {
        elements.insert(tag[1]);
        const std::string attributes = tag[2];
        for (const std::smatch& attribute :
             matches_of(std::regex(R"re((\w+)="([^"]*)")re"), attributes)) {
            EXPECT_THAT(allowed.at(tag[1]), testing::Contains(attribute.str(1))) << tag[0];
            if (attribute[1] == "time") {
                EXPECT_THAT(attribute.str(2), testing::MatchesRegex("[0-9]+\\.[0-9]{3}"));
            }
        }
    }
    EXPECT_EQ(elements.size(), allowed.size());
}

class Itf : public testing::Test {
protected:
    nlohmann::json trace_by(const std::string& command, const std::string& net) const {
        const Outcome made = tinct({command, folder.write("net.tinct", net), "-o", suite});
        EXPECT_EQ(tinct({"export", suite, "-o", folder.path("t.itf.json")}).status, 0)
            << made.error;
        return nlohmann::json::parse(folder.read("t.itf.json"));
    }

    Folder folder;
    std::string suite = folder.path("suite.json");
};

TEST_F(Itf, VariablesGetNamesThatDiffer) {
    const nlohmann::json trace = trace_by("generate", R"(
        var n, n', n_prime : int; place tag : int = 0; place "_tag";
        transition Up [n < 1, n' = n + 1, n_prime = 7] in tag : n out tag : n';)");
    EXPECT_EQ(trace["#meta"]["varTypes"]["mbt::nondetPicks"],
              "{ n: Some(Int) | None(Str), n_prime_: Some(Int) | None(Str), "
              "n_prime: Some(Int) | None(Str) }");
    const nlohmann::json& picks = trace["states"][1]["mbt::nondetPicks"];
    EXPECT_EQ(picks["n_prime_"]["value"]["#bigint"], "1");
    EXPECT_EQ(picks["n_prime"]["value"]["#bigint"], "7");
    EXPECT_THAT(trace["vars"],
                ElementsAre("mbt::actionTaken", "mbt::nondetPicks", "_tag_", "_tag"));
    EXPECT_FALSE(trace.contains("loop"));
}

TEST_F(Itf, FieldsTagsAndStringsAreThoseThatApalacheReads) {
    const nlohmann::json trace = trace_by("generate", R"(
        colset R = record Int : int * x' : bool;
        colset U = union Set : R + Set_ + Get'; colset E = with OUT_OF_STOCK | OUT_OF_luck;
        place P : U = Set {Int = 1, x' = true}; place Q : E = E.all ();
        transition END_OF_DAY in P : Set {Int = 1, x' = true};)");
    EXPECT_EQ(trace["#meta"]["varTypes"]["P"],
              "(Set__({ Int_: Int, x_prime: Bool }) | Set_(Str) | Get_prime(Str)) -> Int");
    EXPECT_EQ(trace["states"][0]["P"]["#map"][0][0],
              nlohmann::json::parse(
                  R"({"tag":"Set__","value":{"Int_":{"#bigint":"1"},"x_prime":true}})"));
    EXPECT_EQ(trace["states"][0]["Q"]["#map"][0][0], "OUT_OF_STOCK'");
    EXPECT_EQ(trace["states"][0]["Q"]["#map"][1][0], "OUT_OF_luck");
    EXPECT_EQ(trace["states"][1]["mbt::actionTaken"], "END_OF_DAY'");
}

TEST_F(Itf, ALassoKeepsItsLoop) {
    const nlohmann::json trace = trace_by("verify", R"(
        var x : int; place X : int = 0;
        transition Next in X : x out X : (x + 1) mod 3;
        transition Quit [x = 2] in X : x;
        final null X; property Ends = A<> final;)");
    EXPECT_EQ(trace["loop"], 0);
    EXPECT_EQ(trace["states"].back()["X"], trace["states"][0]["X"]);
    tinct({"export", suite, "-o", folder.path("t.mmd")});
    EXPECT_THAT(folder.read("t.mmd"), HasSubstr("loop for ever"));

    folder.write("suite.json", replaced(folder.read("suite.json"), "\"loop\":0", "\"loop\":1"));
    EXPECT_THAT(tinct({"coverage", folder.path("net.tinct"), suite}).out,
                HasSubstr("claims to end where its loop begins"));
}

TEST(Mermaid, ADiagramBeyondItsLimitGetsAWarning) {
    const Folder folder;
    const std::string net = folder.write("net.tinct", "place P = 1; transition Tick read P;");
    const std::string diagram = folder.path("run.mmd");
    const std::string trace = folder.path("run.json");
    const auto warnings_at = [&](const char* steps) {
        return tinct({"simulate", net, "--max-steps", steps, "-o", diagram, "-o", trace}).error;
    };
    EXPECT_EQ(warnings_at("1800"), "");
    EXPECT_THAT(warnings_at("1900"), HasSubstr("Mermaid draws at most 50,000"));
    EXPECT_THAT(tinct({"export", trace, "-o", diagram}).error, HasSubstr("at most 50,000"));
}

} // namespace
} // namespace tinct::test
