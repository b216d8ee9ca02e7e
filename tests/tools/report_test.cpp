#include "support/program.hpp"

namespace tinct::test {
namespace {

TEST(Report, HasASectionForEachFinding) {
    const Folder folder;
    EXPECT_EQ(tinct({"report", cell, "--variant", "Assigned", "-o", folder.path("r.html")}).status,
              0);
    const std::string page = folder.read("r.html");
    EXPECT_THAT(page, HasSubstr("<strong>775</strong> states"));
    EXPECT_THAT(page, HasSubstr("<summary>1. A deadlock after 10 steps.</summary>"));
    EXPECT_THAT(page, HasSubstr(R"(<g class="curve minimal">)"));
    EXPECT_THAT(page, Not(HasSubstr("PARTIAL")));
}

TEST(Report, SaysWhatItCouldNotExplore) {
    const Folder folder;
    const std::string page = folder.path("r.html");
    EXPECT_EQ(tinct({"report", cell, "--max-states", "20", "-o", page}).status, 3);
    EXPECT_THAT(folder.read("r.html"), HasSubstr("PARTIAL"));
    EXPECT_THAT(folder.read("r.html"), Not(HasSubstr("There is no deadlock")));
    tinct({"report",
           folder.write("n.tinct", "place P : int; transition T out P : discrete (1, 6);"), "-o",
           page});
    EXPECT_THAT(folder.read("r.html"), HasSubstr("Only the net is shown"));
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
    EXPECT_THAT(page, HasSubstr("<strong>1</strong> deadlock</li>"));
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
    EXPECT_THAT(folder.read("r.html"), HasSubstr(R"(<li class=""><strong>0</strong> deadlocks)"));
    EXPECT_THAT(folder.read("r.html"), HasSubstr(R"(<li class="bad"><strong>1</strong> group of)"));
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
