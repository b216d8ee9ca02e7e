#include "support/program.hpp"

namespace tinct::test {
namespace {

TEST(StoredFormats, TheFilesOfVersionOneStillOpenWhole) {
    const std::string stem = TINCT_SOURCE_DIR "/tests/tools/stored/version1";
    const Outcome outcome = tinct({"coverage", stem + ".tinct", stem + ".json", "--json"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.error, "");
    EXPECT_EQ(outcome.json()["steps"], 12);
    EXPECT_EQ(outcome.json()["covered"], 6);
    EXPECT_EQ(outcome.json()["lower_bound"], 4);
}

TEST(StoredFormats, TheFilesOfVersionTwoStillOpenWhole) {
    const std::string stem = TINCT_SOURCE_DIR "/tests/tools/stored/version2";
    const Outcome outcome = tinct({"coverage", stem + ".tinct", stem + ".json", "--json"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.error, "");
    EXPECT_EQ(outcome.json()["steps"], 7);
    EXPECT_EQ(outcome.json()["covered"], 2);
}

const std::string stored_folder = TINCT_SOURCE_DIR "/tests/tools/stored/";

TEST(StoredFormats, ANetWithTheWordsOfReleaseTwoKeepsItsMeaning) {
    const Outcome verified = tinct({"verify", stored_folder + "words2.tinct", "--json"});
    EXPECT_EQ(verified.status, 0) << verified.error;
    EXPECT_EQ(verified.json()["states"], 9);
    EXPECT_EQ(verified.json()["properties"][1]["value"], 2);
    EXPECT_EQ(tinct({"verify", stored_folder + "words2.tinct", "--fairness", "none"}).status, 1);
}

TEST(StoredFormats, ASuiteWithDrawsAndARelativeClockStillOpensWhole) {
    const Outcome outcome = tinct(
        {"coverage", stored_folder + "timed2.tinct", stored_folder + "timed2.json", "--json"});
    EXPECT_EQ(outcome.status, 0) << outcome.error;
    EXPECT_EQ(outcome.json()["steps"], 11);
    EXPECT_EQ(outcome.json()["covered"], 9);
}

TEST(StoredFormats, ARunGoesOnWithAJournalOfVersionOne) {
    const Folder folder;
    const std::string journal = folder.path("run.journal");
    std::filesystem::copy_file(stored_folder + "version2.journal", journal);
    // A journal is for one command, so this one must not name the folder.
    setenv("STORED", stored_folder.c_str(), 1);
    const Outcome outcome =
        tinct({"run", stored_folder + "version2.json", "--json", "--resume", journal, "--", "sh",
               "-c", "exec python3 -S \"$STORED/lock.py\""});
    EXPECT_EQ(outcome.status, 0) << outcome.error;
    EXPECT_EQ(outcome.json()["resumed"], 1);
    EXPECT_EQ(outcome.json()["passed"], 2);
}

} // namespace
} // namespace tinct::test
