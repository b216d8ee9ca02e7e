#include "support/support.hpp"
#include "testgen/api/commands/deadlocks.hpp"
#include "testgen/api/commands/export_graph.hpp"
#include "testgen/api/commands/generate.hpp"
#include "testgen/api/commands/mutate.hpp"
#include "testgen/api/commands/run.hpp"
#include "testgen/api/commands/stepper.hpp"

#include <nlohmann/json.hpp>

namespace tinct::test {
namespace {

/// It has two groups of deadlocks.
const std::string fork_net = "place Start = 1; place Left; place Right; place Far;"
                             "transition GoLeft in Start out Left;"
                             "transition GoRight in Start out Right;"
                             "transition GoOn in Right out Far;";

NetInput input_of(const std::string& text) {
    return {std::make_shared<const Net>(parsed(text))};
}

SuiteInput suite_for(const NetInput& input, Context& context) {
    return {{"", generate(GenerateRequest{input}, context).take_parts()}, "in memory"};
}

TEST(CommandJson, HasTheFewestDigits) {
    EXPECT_EQ(indented(Json::array({100.0, 0.1, 1e-7, -3, UINT64_MAX})),
              "[\n  100,\n  0.1,\n  1e-07,\n  -3,\n  18446744073709551615\n]\n");
}

TEST(CommandJson, KeepsItsOrderAndReplacesBytesThatAreNoText) {
    Json object = Json::object();
    append_member(object, "z\xFF", "\xFE\n");
    append_member(object, "a", Json::object());
    EXPECT_EQ(indented(object), "{\n  \"z\uFFFD\": \"\uFFFD\\n\",\n  \"a\": {}\n}\n");
}

TEST(CommandValues, APickMayLieBeyondTheFindings) {
    Context context(on_threads(1));
    const DeadlocksResult result =
        find_deadlocks({.input = input_of(fork_net), .most_findings = 1, .pick = 2}, context);
    EXPECT_EQ(result.groups, 2U);
    EXPECT_EQ(result.findings.size(), 1U);
    EXPECT_EQ(result.picked.value().run.steps.size(), 2U);
    EXPECT_EQ(json_of(result)["findings"][0]["trace"][0]["label"], "GoLeft");
}

TEST(CommandValues, OneResultGoesIntoTheNextRequestWithoutAFile) {
    Context context(on_threads(1));
    const NetInput input = input_of(fork_net);
    const MutateResult result = mutate({{input, suite_for(input, context)}}, context);
    EXPECT_TRUE(result.compares_whole_markings);
    EXPECT_GT(result.score.count(MutantStatus::Killed), 0U);
}

TEST(CommandValues, WarningsGoToTheCallerAndNothingIsPrinted) {
    Context context(on_threads(1));
    std::vector<std::string> warnings;
    NetInput input = input_of(fork_net);
    input.on_warning = [&](const Diagnostic& warning) {
        warnings.push_back(warning.message);
    };
    TestRunRequest request{{input, suite_for(input, context)}};
    request.options.adapter.command = {"true"};

    testing::internal::CaptureStdout();
    testing::internal::CaptureStderr();
    const TestRunResult result = run_suite(request, context);
    const std::string printed = testing::internal::GetCapturedStdout();
    EXPECT_THAT(printed + testing::internal::GetCapturedStderr(), IsEmpty());
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("nothing is observed")));
    EXPECT_EQ(json_of(result)["passed"], 0);
}

TEST(CommandValues, AnExportSparesItsNetForAnyClient) {
    const Folder folder;
    Net net = parsed(fork_net);
    net.file = folder.write("net.xml", fork_net);
    Context context(on_threads(1));
    const GraphExportRequest request{{std::make_shared<const Net>(net)}, "dot", net.file};
    EXPECT_THAT(error_of([&] { export_graph(request, context); }),
                HasSubstr("would overwrite the net"));
    EXPECT_EQ(folder.read("net.xml"), fork_net);
}

TEST(Stepper, TakesBackAsManyStepsAsThereAre) {
    const NetPointer net = prepared(fork_net);
    Stepper stepper(*net, 1);
    stepper.fire_at(1);
    stepper.fire_at_random(5);
    EXPECT_EQ(stepper.run().steps.size(), 2U);
    EXPECT_EQ(stepper.obstacles().size(), 3U);
    EXPECT_EQ(stepper.undo(5), 2U);
    EXPECT_EQ(stepper.undo(1), 0U);
    EXPECT_EQ(stepper.enabled().size(), 2U);
}

} // namespace
} // namespace tinct::test
