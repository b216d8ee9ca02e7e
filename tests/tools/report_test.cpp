#include "support/program.hpp"

#include <fmt/format.h>

namespace tinct::test {
namespace {

TEST(Report, HasASectionForEachFinding) {
    const Folder folder;
    EXPECT_EQ(tinct({"report", cell, "--variant", "Assigned", "-o", folder.path("r.html")}).status,
              0);
    const std::string page = folder.read("r.html");
    EXPECT_THAT(page, HasSubstr("<strong>775</strong> states"));
    EXPECT_THAT(page, HasSubstr(">after 10 steps</span></summary>"));
    EXPECT_THAT(page, HasSubstr(R"(<g class="curve minimal">)"));
    EXPECT_THAT(page, Not(HasSubstr("PARTIAL")));
}

TEST(Report, SaysWhatItCouldNotExplore) {
    const Folder folder;
    const std::string page = folder.path("r.html");
    EXPECT_EQ(tinct({"report", cell, "--max-states", "20", "-o", page}).status, 3);
    EXPECT_THAT(folder.read("r.html"), HasSubstr("PARTIAL"));
    EXPECT_THAT(folder.read("r.html"), Not(HasSubstr("There is no deadlock")));
    tinct({"report", folder.write("n.tinct", "place P : int; transition T out P : poisson 6.0;"),
           "-o", page});
    EXPECT_THAT(folder.read("r.html"), HasSubstr("Deadlocks and properties are not shown"));
    EXPECT_THAT(folder.read("r.html"), HasSubstr("that walks have found"));
}

TEST(Report, ShadesByTheSuiteThatItIsGiven) {
    const Folder folder;
    const std::string net =
        folder.write("n.tinct", "place P = (); transition A in P; transition B in P;");
    tinct({"generate", net, "-o", folder.path("s.json")});
    tinct({"report", net, "--suite", folder.path("s.json"), "-o", folder.path("r.html")});
    EXPECT_THAT(folder.read("r.html"), HasSubstr(R"("coverage":[["A",1,1],["B",0,1]])"));
}

const std::string ring = R"(
    colset Number = int; var n : Number; place P : Number = 0;
    transition Up [n < 3] in P : n out P : n + 1;
    transition Back in P : 3 out P : 0;
    property Ends = A<> deadlock;)";

TEST(Report, IsAboutTheNetOfItsSuite) {
    const Folder folder;
    const std::string net = folder.write("n.tinct", ring + "variant Broken without Back;");
    tinct({"generate", net, "--variant", "Broken", "-o", folder.path("s.json")});
    tinct({"report", net, "--suite", folder.path("s.json"), "-o", folder.path("r.html")});
    const std::string page = folder.read("r.html");
    EXPECT_THAT(page, HasSubstr("variant Broken</h1>"));
    EXPECT_THAT(page, HasSubstr("<strong>1</strong> deadlock</a>"));
    EXPECT_THAT(page, Not(HasSubstr(">Back</text>")));
}

TEST(Report, ClaimsNothingOfWhatItHasNotSeen) {
    const Folder folder;
    const std::string net =
        folder.write("n.tinct", ring + "level A with P = 3 without Back; level B;");
    tinct({"report", net, "--max-states", "2", "-o", folder.path("r.html")});
    const std::string page = folder.read("r.html");
    EXPECT_THAT(page, HasSubstr("<strong>1 of 1</strong> verdicts unknown"));
    EXPECT_THAT(page, HasSubstr("just a part of B."));
    EXPECT_THAT(page, HasSubstr("those of the net as written"));
    EXPECT_THAT(page, Not(HasSubstr("never occurs")));
}

TEST(Report, CountsALivelockAtTheTop) {
    const Folder folder;
    tinct({"report", folder.write("n.tinct", ring + "final null P;"), "-o", folder.path("r.html")});
    EXPECT_THAT(folder.read("r.html"),
                HasSubstr(R"(<li class=""><a href="#deadlocks"><strong>0</strong> deadlocks)"));
    EXPECT_THAT(folder.read("r.html"),
                HasSubstr(R"(<li class="bad"><a href="#deadlocks"><strong>1</strong> group of)"));
}

const std::string gate = R"(colset Number = int with 0..3; var n : Number; place P : Number = 0;
transition Up [n < 2] in P : n out P : n + 1;
transition Back [n > 1, n < 9 orelse n = 7] in P : n out P : 0;
)";

/// The cells of one condition, from its counts on.
std::string counts(std::uint64_t times_true, std::uint64_t times_false, const std::string& gap) {
    return fmt::format(R"(</td><td>{}</td><td>{}</td><td class="gap">{}</td>)", times_true,
                       times_false, gap);
}

TEST(Report, MarksTheConditionsThatLackAnOutcome) {
    const Folder folder;
    tinct({"report", folder.write("n.tinct", gate), "-o", folder.path("r.html")});
    const std::string page = folder.read("r.html");
    EXPECT_THAT(page, HasSubstr("<strong>0 of 4</strong> conditions"));
    EXPECT_THAT(page, HasSubstr(R"(rowspan="1">2</th>)"));
    EXPECT_THAT(page, HasSubstr("transition Up [<mark>n &#60; 2</mark>] in P"));
    EXPECT_THAT(page, HasSubstr("'n &#60; 2'" + counts(2, 0, "never false")));
    EXPECT_THAT(page, HasSubstr("'n = 7'" + counts(0, 0, "never evaluated")));
    EXPECT_THAT(page, Not(HasSubstr(R"(id="items")")));
}

TEST(Report, JudgesAConditionAtTheTimeOfItsStep) {
    const Folder folder;
    const std::string net = folder.write("n.tinct", R"(
        colset Job = int timed; var j : Job; place Due : Job = 1`1@5; place Late : bool;
        transition Do in Due : j out Late : if time () > 3 then true else false;)");
    tinct({"report", net, "-o", folder.path("r.html")});
    EXPECT_THAT(folder.read("r.html"),
                HasSubstr("'time () &#62; 3'" + counts(1, 0, "never false")));
}

TEST(Report, QuotesAPieceOfALongLine) {
    const Folder folder;
    const std::string comment = "(* " + std::string(400, 'x') + " *)";
    const std::string net =
        "var n : int; place P : int = 0;" + comment + "transition T [n < 2] in P : n;" + comment;
    tinct({"report", folder.write("n.tinct", net), "-o", folder.path("r.html")});
    EXPECT_THAT(folder.read("r.html"),
                testing::ContainsRegex("&hellip;x+ \\*\\)transition T .<mark>[^\n]*x&hellip;"));
}

TEST(Report, PrefersTheGapsAmongVeryManyConditions) {
    const Folder folder;
    std::string net = "var n : int; place P : int = 1`0 ++ 1`1; place Q : int;"
                      "transition T in P : n out Q : length [";
    for (int element = 0; element < 1000; ++element) {
        net += "if n = 0 then 1 else 0,\n";
    }
    net += "if n = 77 then 1 else 0];";
    tinct({"report", folder.write("n.tinct", net), "-o", folder.path("r.html")});
    EXPECT_THAT(folder.read("r.html"), HasSubstr("<mark>n = 77</mark>"));
    EXPECT_THAT(folder.read("r.html"), HasSubstr("And 1 more, of which 0 lack an outcome"));
}

TEST(Report, CountsAWalkedSuiteAsCoverageDoes) {
    const Folder folder;
    const std::string net = folder.write("n.tinct", gate + "level A without Back; level B;");
    const std::string suite = folder.path("s.json");
    const std::string page = folder.path("r.html");
    tinct({"generate", net, "--incremental", "--cover", "conditions", "--max-steps", "12", "-o",
           suite});
    const auto expect_figures = [&](const nlohmann::json& figures) {
        EXPECT_THAT(
            folder.read("r.html"),
            HasSubstr(fmt::format(" {} of the {} items that walks have found",
                                  figures["covered"].get<int>(), figures["items"].get<int>())));
        EXPECT_THAT(folder.read("r.html"), HasSubstr("items left to earlier parts"));
        EXPECT_THAT(folder.read("r.html"), Not(HasSubstr(R"(id="strategies")")));
    };
    const nlohmann::json checked = tinct({"coverage", net, suite, "--json"}).json();

    const auto made =
        tinct({"report", net, "--cover", "conditions", "--max-steps", "12", "-o", page, "--json"});
    EXPECT_EQ(made.json()["complete"], false);
    expect_figures(checked);
    EXPECT_THAT(folder.read("r.html"), HasSubstr("What B adds"));

    EXPECT_EQ(tinct({"report", net, "--suite", suite, "-o", page}).status, 0);
    expect_figures(checked);
    EXPECT_EQ(tinct({"report", net, "--suite", suite, "--variant", "B", "-o", page}).status, 0);
    expect_figures(checked["parts"][1]);

    const std::string changed = folder.write(
        "m.tinct", "colset Number = int with 0..3; var n : Number; place P : Number = 0;"
                   "transition Up [n < 0] in P : n; transition Back in P : 3;"
                   "level A without Back; level B;");
    EXPECT_THAT(tinct({"report", changed, "--suite", suite, "-o", page}).error,
                HasSubstr("does not fit the net"));
}

TEST(Report, KeepsTheTestsOfWalksWhenTheSearchStops) {
    const Folder folder;
    const std::string page = folder.path("r.html");
    const auto result = tinct({"report", folder.write("n.tinct", gate), "--strategy", "walk",
                               "--cover", "events", "--max-states", "1", "-o", page});
    EXPECT_EQ(result.status, 3);
    EXPECT_THAT(result.out, HasSubstr("the tests do not need it"));
    EXPECT_THAT(result.out, Not(HasSubstr("This command needs no state graph")));
    EXPECT_THAT(folder.read("r.html"), HasSubstr("3 of the 3 items that walks have found"));
}

TEST(Report, TakesABudgetOnlyForWalks) {
    const Folder folder;
    EXPECT_THAT(tinct({"report", folder.write("n.tinct", gate), "--max-steps", "5", "-o",
                       folder.path("r.html")})
                    .error,
                HasSubstr("takes --max-steps only"));
}

TEST(Report, RefusesAWarmUpThatOutlastsTheRun) {
    const Folder folder;
    const std::string net = folder.write("n.tinct", gate + "measure Ups on Up;");
    EXPECT_THAT(
        tinct({"report", net, "--warm-up", "9", "--stop-time", "5", "-o", folder.path("r.html")})
            .error,
        HasSubstr("the warm-up must end before the stopping time"));
}

TEST(Report, LeavesDeadlockOpenWhereNoMethodDecidesIt) {
    const Folder folder;
    const std::string net = folder.write("n.tinct", R"(
        var n : int; place P : int = 0; transition Up [n < 5000] in P : n out P : n + 1;)");
    EXPECT_EQ(tinct({"report", net, "--max-states", "3", "-o", folder.path("r.html")}).status, 3);
    EXPECT_THAT(folder.read("r.html"), HasSubstr("PARTIAL"));
    EXPECT_THAT(folder.read("r.html"), Not(HasSubstr("There is no deadlock")));
    EXPECT_THAT(folder.read("r.html"), Not(HasSubstr("<strong>0</strong> deadlocks")));
}

TEST(Report, NamesOnlyWhatAProcessCouldUse) {
    const Folder folder;
    const std::string net = folder.write("n.tinct", R"(
        place Pen = (); place Ink = (); place Stamp = ();
        place A0 = (); place A1; place A2; place B0 = (); place B1;
        transition APen in A0 in Pen out A1;
        transition AInk in A1 in Ink out A2 out Pen out Ink;
        transition AStamp in Stamp in A2 out Stamp out A0;
        transition BInk in B0 in Ink in Stamp out B1;
        transition BPen in B1 in Pen out B0 out Pen out Ink out Stamp;
        process A = APen, AInk, AStamp; process B = BInk, BPen;)");
    tinct({"report", net, "-o", folder.path("r.html")});
    EXPECT_THAT(folder.read("r.html"), HasSubstr("<li>A waits for Ink, which B holds.</li>"));
    EXPECT_THAT(folder.read("r.html"), HasSubstr("<li>B waits for Pen, which A holds.</li>"));
}

TEST(Compare, BeginsWithTheTestsOfEachLevelAndFoldsTheRest) {
    const Folder folder;
    const std::string net = folder.write("n.tinct", gate + "level A without Back; level B;");
    const std::string brief = tinct({"compare", net}).out;
    EXPECT_THAT(brief, testing::ContainsRegex("\n  A +3 +2 +pairs +2 +2 +1 +1 +2\n"));
    EXPECT_THAT(brief, HasSubstr("at least:  no suite with fewer tests"));
    EXPECT_THAT(brief, Not(HasSubstr("Shared by value")));
    EXPECT_THAT(tinct({"compare", net, "--details"}).out, HasSubstr("Shared by value"));
    EXPECT_THAT(tinct({"compare", net, "--format", "markdown"}).out,
                testing::ContainsRegex("Tests for each level.*<details>.*Shared by value"));
    EXPECT_THAT(tinct({"compare", net, "--format", "csv"}).out, HasSubstr("levels,A,tests,1\r\n"));
}

TEST(Convert, DrawsTheChosenVersion) {
    const Folder folder;
    tinct({"convert", folder.write("n.tinct", ring), "--set", "P=2", "-o", folder.path("n.dot")});
    EXPECT_THAT(folder.read("n.dot"), HasSubstr("P : Number = 2"));
}

TEST(Check, AnEmptyFileIsNoNet) {
    const Folder folder;
    EXPECT_THAT(tinct({"check", folder.write("n.tinct", "\r\n")}).error,
                HasSubstr("the file is empty"));
}

TEST(Convert, DrawsEachPageOfANet) {
    const Folder folder;
    const std::string net = folder.write("n.tinct", R"(
        module Stage port From; transition "a<b" in From; end;
        place Raw = (); instance first = Stage with From = Raw;)");
    EXPECT_EQ(tinct({"convert", net, "-o", folder.path("n.svg")}).status, 0);
    EXPECT_THAT(folder.read("n.svg"),
                testing::AllOf(HasSubstr(">Raw</text>"), HasSubstr(">a&lt;b</text>")));
}

} // namespace
} // namespace tinct::test
