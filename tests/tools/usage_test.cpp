#include "support/program.hpp"

namespace tinct::test {
namespace {

TEST(Usage, NumbersAreDecimal) {
    EXPECT_EQ(tinct({"simulate", cell, "--runs", "0100", "--json"}).json()["runs"], 100);
    EXPECT_EQ(tinct({"simulate", cell, "--seed", "08", "--json"}).json()["seed"], 8);
    EXPECT_EQ(tinct({"explore", cell, "--count", "--max-states", "010", "--json"}).json()["states"],
              10);
    EXPECT_EQ(tinct({"explore", cell, "--max-memory", "09G"}).status, 0);
    EXPECT_THAT(tinct({"explore", cell, "--max-states", "0x10"}).error, HasSubstr("found '0x10'"));
}

TEST(Usage, AnEmptyFileNameIsRefused) {
    for (const std::vector<std::string>& words :
         {std::vector<std::string>{"generate", cell, "-o", ""},
          {"generate", cell, "--since", ""},
          {"compare", cell, ""},
          {"run", "suite.json", "--junit", "", "--", "true"}}) {
        EXPECT_THAT(tinct(words).error, HasSubstr("the name of the file is empty"));
    }
}

TEST(Usage, OnlyConvertWritesUnderTheNameOfANet) {
    const Folder folder;
    const std::string other = folder.write("other.tinct", "place P;");
    for (const char* command : {"generate", "report", "compare", "export", "deadlocks"}) {
        EXPECT_EQ(tinct({command, cell, "-o", other}).status, 2) << command;
    }
    EXPECT_EQ(folder.read("other.tinct"), "place P;");
}

TEST(Usage, TwoOutputsNeedTwoFiles) {
    const Folder folder;
    const std::string suite = folder.path("suite.json");
    EXPECT_EQ(
        tinct({"generate", cell, "--cover", "transitions", "-o", suite, "--json"}).json()["file"],
        suite);
    const Outcome outcome = tinct(
        {"run", suite, "--junit", folder.path("out"), "-o", folder.path("./out"), "--", "true"});
    EXPECT_THAT(outcome.error, HasSubstr("two outputs would go to this file"));
}

TEST(Usage, NoOptionIsSilentlyDropped) {
    const Folder folder;
    const std::string trace = folder.path("trace.json");
    tinct({"deadlocks", cell, "-o", trace});
    EXPECT_THAT(tinct({"deadlocks", cell, "--first", "--search", "random"}).error,
                HasSubstr("excludes"));
    EXPECT_THAT(tinct({"simulate", cell, "--replay", trace, "--seed", "4"}).error,
                HasSubstr("--interactive"));
    EXPECT_EQ(tinct({"simulate", cell, "--replay", trace, "--seed", "4", "--interactive"}).status,
              0);
}

TEST(Usage, ARunThatIsCutShortNamesItsLimit) {
    const Outcome outcome =
        tinct({"simulate", cell, "--seed", "1", "--time-limit", "0", "--grace", "600", "--json"});
    EXPECT_EQ(outcome.status, 3);
    EXPECT_EQ(outcome.json()["stop"], "limit");
    EXPECT_EQ(outcome.json()["limit"], "time");
    EXPECT_EQ(outcome.json()["complete"], false);
}

} // namespace
} // namespace tinct::test
