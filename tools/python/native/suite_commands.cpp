#include "cpn/formats/load.hpp"
#include "testgen/api/commands/compare.hpp"
#include "testgen/api/commands/coverage.hpp"
#include "testgen/api/commands/save_suite.hpp"
#include "testgen/suite/suite_file.hpp"
#include "tools/python/native/commands.hpp"
#include "tools/render/conditions_comparison.hpp"
#include "tools/render/generation_report.hpp"
#include "tools/render/limit_output.hpp"
#include "tools/render/suite_output.hpp"
#include "tools/render/text.hpp"

#include <nlohmann/json.hpp>

namespace tinct::python {
namespace {

Json test_json(const SuitePart& part, const SuiteTest& test) {
    std::vector<std::string> steps;
    for (const std::uint32_t position : test.steps) {
        const SuiteStep& step = part.steps[position];
        steps.push_back(step.is_refused ? "not " + step.label : step.label);
    }
    return {{"name", test.name}, {"variant", part.selection.variant}, {"steps", steps}};
}

std::string coverage_summary(const CoverageResult& result) {
    const SuiteFigures& total = result.total;
    const char* faults = result.has_fault() ? "INVALID: some tests or certificates.\n" : "";
    return partial_notice(total.limit, total.growth, "there may be more items") +
           figures_text(total) + gaps_text(total) + faults;
}

} // namespace

SuiteChoices suite_choices(const Job& job) {
    return {job.texts("cover"),     job.texts("goals"),     strategy_named(job.text("strategy")),
            job.count("seed"),      job.count("max_tests"), job.count("max_steps"),
            job.count("max_length")};
}

void generate_command(Job& job) {
    GenerateResult result = generate(
        {job.input(), job.search(), suite_choices(job), job.flag("incremental")}, job.context);
    job.outcome.json = indented(json_of(result));
    job.outcome.text = generation_text(result);
    const bool is_partial = result.figures().limit != Limit::None;
    job.outcome.suite = std::make_shared<SuiteInput>(
        SuiteInput{{"", result.take_parts(), is_partial}, "the generated suite"});
}

void compare_command(Job& job) {
    constexpr std::size_t most_listed = 10;
    CompareRequest request{job.input(), job.search(), suite_choices(job)};
    request.variants = job.texts("variants");
    if (const std::string file = job.text("later_file"); !file.empty()) {
        request.later_net = std::make_shared<const Net>(load_net(file));
    }
    const CompareResult result = compare(request, job.context);
    const ComparisonTables tables = comparison_tables(result, most_listed);
    job.outcome.json = indented(json_of(result));
    job.outcome.text =
        comparison_notice(result.comparison) + comparison_text(tables, Details::Folded);
}

void coverage_command(Job& job) {
    const CoverageResult result = check_coverage(
        {job.input(), job.call.suite->suite, job.search(), suite_choices(job)}, job.context);
    job.outcome.json = indented(json_of(result));
    job.outcome.text = coverage_summary(result);
}

void load_suite_command(Job& job) {
    const std::string file = job.text("file");
    job.outcome.suite = std::make_shared<SuiteInput>(SuiteInput{read_suite(file), file});
    job.outcome.json = indented({{"net", job.outcome.suite->net_file()}});
}

void save_suite_command(Job& job) {
    const Suite& suite = job.call.suite->suite;
    const std::string file = job.text("file");
    Outputs outputs(job.warning_handler());
    outputs.protect_net(job.call.net->net);
    outputs.claim(file);
    const SaveSuiteResult saved = save_suite(
        {suite.parts, suite.is_partial, job.text("net_file"), file, outputs}, job.context);
    if (saved.limit != Limit::None) {
        stop_at(saved.limit);
    }
    job.outcome.json = indented({{"file", saved.file}});
}

void list_tests_command(Job& job) {
    Json tests = Json::array();
    for (const SuitePart& part : job.call.suite->suite.parts) {
        for (const SuiteTest& test : part.tests) {
            checkpoint();
            tests.push_back(test_json(part, test));
        }
    }
    job.outcome.json = indented({{"tests", std::move(tests)}});
}

} // namespace tinct::python
