// No output replaces an input, and no partial result a complete one.

#include "support/program.hpp"

namespace tinct::test {
namespace {

namespace fs = std::filesystem;

class OutputFiles : public testing::Test {
protected:
    using Command = std::vector<std::string>;

    void SetUp() override { ASSERT_EQ(tinct({"generate", net, "-o", suite}).status, 0); }

    /// The command is given the file as its last argument, or before its adapter.
    void expect_spared(const std::string& name, Command words, const Command& adapter = {}) const {
        const std::string before = folder.read(name);
        words.push_back(folder.path(name));
        words.insert(words.end(), adapter.begin(), adapter.end());
        const Outcome outcome = tinct(words);
        EXPECT_EQ(outcome.status, 2) << testing::PrintToString(words);
        EXPECT_THAT(outcome.error, HasSubstr("overwrite"));
        EXPECT_EQ(folder.read(name), before);
    }

    Folder folder;
    std::string table = folder.write("table.csv", "Agent,Path,Machines\n1,CFP1,3,6\n");
    std::string helpers = folder.write("helpers.sml", "val one = 1;");
    std::string net = folder.write("net.tinct", R"(include "helpers.sml"; import "table.csv";)");
    std::string suite = folder.path("suite.json");
};

TEST_F(OutputFiles, AnExportSparesTheNetBehindTheSuite) {
    for (const char* name : {"net.tinct", "table.csv", "helpers.sml", "suite.json"}) {
        for (const char* format : {"markdown", "csv", "plantuml", "itf", "pytest"}) {
            expect_spared(name, {"export", suite, "--format", format, "-o"});
        }
    }
    tinct({"generate", table, "-o", suite});
    expect_spared("table.csv", {"export", suite, "-o"});
    EXPECT_THAT(
        tinct({"export", suite, "--format", "markdown", "-o", folder.path("x.tinct")}).error,
        HasSubstr("this is the name of a net"));
}

TEST_F(OutputFiles, ANetThatDoesNotLoadMayReadAnyModel) {
    const std::string steps = folder.path("steps.csv");
    tinct({"export", suite, "-o", steps});
    folder.write("net.tinct", "oops; import \"table.csv\";");
    expect_spared("table.csv", {"export", suite, "-o"});
    EXPECT_EQ(tinct({"export", suite, "-o", steps}).status, 0);
}

TEST_F(OutputFiles, EveryCommandSparesWhatTheNetReads) {
    const std::string other = folder.write("other.tinct", "place P;");
    for (const Command& words : std::vector<Command>{{"generate", net, "-o"},
                                                     {"generate", other, "--since", suite, "-o"},
                                                     {"deadlocks", net, "-o"},
                                                     {"verify", net, "-o"},
                                                     {"waits", net, "-o"},
                                                     {"simulate", other, "--replay", suite, "-o"},
                                                     {"compare", other, net, "-o"},
                                                     {"export", net, "--format", "dot", "-o"},
                                                     {"report", other, "--suite", suite, "-o"},
                                                     {"convert", net, "-o"}}) {
        expect_spared("table.csv", words);
    }
    expect_spared("table.csv", {"run", suite, "--net", other, "--junit"}, {"--", "true"});
}

TEST_F(OutputFiles, ALinkIsTheFileThatItLeadsTo) {
    fs::create_symlink(table, folder.path("soft.md"));
    fs::create_hard_link(table, folder.path("hard.md"));
    fs::create_symlink(suite, folder.path("steps.md"));
    expect_spared("soft.md", {"export", suite, "-o"});
    expect_spared("hard.md", {"export", suite, "-o"});
    expect_spared("steps.md", {"generate", net, "--since", suite, "-o"});
}

TEST_F(OutputFiles, ARunSparesTheAdapterAndItsFiles) {
    const std::string script = folder.write("adapter.py", "pass");
    for (const Command& adapter :
         std::vector<Command>{{"--", script},
                              {"--", "python3", script},
                              {"--", "true", "--config=" + script},
                              {"--", "sh", "-c", "python3 '" + script + "' | cat"}}) {
        expect_spared("adapter.py", {"run", suite, "--junit"}, adapter);
        expect_spared("adapter.py", {"run", suite, "-o"}, adapter);
    }
}

TEST_F(OutputFiles, AFolderIsCheckedFileByFile) {
    fs::create_directory(folder.path("out"));
    fs::create_symlink(table, folder.path("out/suite_data.json"));
    const std::string test =
        nlohmann::json::parse(folder.read("suite.json"))["parts"][0]["tests"][0]["name"];
    fs::create_symlink(suite, folder.path("out/" + test + ".itf.json"));
    for (const char* format : {"pytest", "itf"}) {
        EXPECT_THAT(tinct({"export", suite, "--format", format, "-o", folder.path("out")}).error,
                    HasSubstr("would overwrite"));
    }
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path("out")), {}), 2);
}

TEST_F(OutputFiles, TwoOutputsAreNeverOneFile) {
    folder.write("old.json", "old");
    fs::create_hard_link(folder.path("old.json"), folder.path("hard.md"));
    fs::create_symlink("new.json", folder.path("soft.md"));
    for (const auto& [first, second] :
         {std::pair("old.json", "hard.md"), {"new.json", "soft.md"}}) {
        EXPECT_THAT(
            tinct({"deadlocks", net, "-o", folder.path(first), "-o", folder.path(second)}).error,
            HasSubstr("two outputs would go to this file"));
    }
}

class PartialResults : public testing::Test {
protected:
    Outcome write(const std::string& command, const std::string& name,
                  const char* most_states) const {
        return tinct({command, net, "-o", folder.path(name), "--max-states", most_states});
    }

    Folder folder;
    std::string net = folder.write("net.tinct", R"(
        var n : int; place P : int = 0; level A; level B;
        transition Up [n < 50] in P : n out P : n + 1;
        transition Quit in P : n;
        property Early = AG (size P = 1); property Late = AG (EF true);)");
};

TEST_F(PartialResults, GoBesideACompleteOneAndReplaceAPartialOne) {
    const std::vector<std::pair<std::string, std::vector<std::string>>> writers{
        {"generate", {".json", ".md", ".csv"}},
        {"export", {".json", ".dot", ".graphml", ".aut"}},
        {"compare", {".json", ".md", ".csv", ".txt"}},
        {"deadlocks", {".json", ".md", ".csv", ".svg", ".mmd", ".puml"}},
        {"verify", {".json"}},
        {"report", {".html"}}};
    for (const auto& [command, extensions] : writers) {
        for (const std::string& extension : extensions) {
            const std::string name = command + extension;
            const std::string beside = command + ".partial" + extension;
            SCOPED_TRACE(name);
            write(command, name, "99");
            const std::string complete = folder.read(name);
            const Outcome outcome = write(command, name, "9");
            EXPECT_EQ(folder.read(name), complete);
            EXPECT_THAT(outcome.out, HasSubstr(beside));
            EXPECT_THAT(outcome.error,
                        HasSubstr("the partial result goes to " + folder.path(beside)));
            EXPECT_THAT(folder.read(beside), Not(IsEmpty()));

            const bool has_no_mark =
                extension == ".aut" || (extension == ".csv" && command != "compare");
            EXPECT_THAT(write(command, name, "8").out,
                        HasSubstr(has_no_mark ? command + ".partial-2" + extension : beside));
        }
    }
}

TEST_F(PartialResults, TakeANewOrAnEmptyFile) {
    folder.write("empty.json", "");
    for (const char* name : {"new.json", "empty.json", "new.json"}) {
        EXPECT_EQ(write("generate", name, "9").error, "");
        EXPECT_THAT(folder.read(name), HasSubstr("\"partial\": true"));
    }
}

TEST_F(PartialResults, SpareASuiteWithABudgetAndSayWhereInJson) {
    const std::string suite = folder.path("suite.json");
    tinct({"generate", net, "--max-tests", "1", "-o", suite});
    EXPECT_EQ(tinct({"generate", net, "--max-states", "2", "-o", suite, "--json"}).json()["file"],
              folder.path("suite.partial.json"));
}

TEST_F(PartialResults, NeverGoToAnotherOutput) {
    write("deadlocks", "trace.json", "99");
    EXPECT_THAT(tinct({"deadlocks", net, "--max-states", "9", "-o", folder.path("trace.json"), "-o",
                       folder.path("trace.partial.json")})
                    .out,
                HasSubstr("trace.partial-2.json"));
}

} // namespace
} // namespace tinct::test
