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
