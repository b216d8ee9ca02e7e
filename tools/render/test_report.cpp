#include "tools/render/test_report.hpp"

#include "testgen/api/common/figures_json.hpp"
#include "tools/render/suite_output.hpp"
#include "tools/render/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cerrno>

namespace tinct {
namespace {

std::string shell_word(const std::string& word) {
    const auto is_plain = [](unsigned char byte) {
        return std::isalnum(byte) != 0 ||
               std::string_view("_-+=/.,:@%").find(static_cast<char>(byte)) !=
                   std::string_view::npos;
    };
    if (!word.empty() && std::ranges::all_of(word, is_plain)) {
        return word;
    }
    std::string quoted = "'";
    for (const char byte : word) {
        quoted += byte == '\'' ? "'\\''" : std::string{byte};
    }
    return quoted + "'";
}

std::string replay_command(const Script& steps, const TestModel& test_model,
                           const Arguments& arguments) {
    std::vector<std::string> words{program_invocation_name, "run", arguments.suite};
    const auto add = [&](const char* option, const std::vector<std::string>& values) {
        for (const std::string& value : values) {
            if (!value.empty()) {
                words.insert(words.end(), {option, value});
            }
        }
    };
    add("--net", {arguments.other_net});
    add("--variant", {test_model.target.selection.variant});
    add("--set", arguments.selection.settings);
    add("--observe", arguments.observations);
    add("--system", arguments.system_events);
    add("--timeout", {arguments.timeout ? fmt::to_string(*arguments.timeout) : ""});
    add("--patience", {arguments.patience ? fmt::to_string(*arguments.patience) : ""});
    add("--max-states", {arguments.max_states ? fmt::to_string(*arguments.max_states) : ""});
    words.insert(words.end(), {"--steps", to_string(steps, test_model.specification), "--"});
    words.insert(words.end(), arguments.adapter.begin(), arguments.adapter.end());
    std::ranges::transform(words, words.begin(), shell_word);
    return fmt::to_string(fmt::join(words, " "));
}

std::string error_output_text(std::string_view output) {
    std::string text = output.empty() ? "" : "  the adapter's standard error:\n";
    while (!output.empty()) {
        text += "    " + shortened(output) + "\n";
        output.remove_prefix(std::min(output.find('\n'), output.size() - 1) + 1);
    }
    return text;
}

std::string shrinking_text(const FaultGroup& group, const TestReport& example) {
    const std::size_t before = example.result.steps.size();
    const std::size_t after = group.shrunk.result.steps.size();
    if (before == 0) {
        return "before its first step";
    }
    if (after < before) {
        return fmt::format("shrunk from {} to {}", counted(before, "step"), grouped(after));
    }
    if (group.shrunk.attempts == 0) {
        return "at step " + grouped(before);
    }
    return fmt::format("at step {}; {}", grouped(before),
                       group.shrunk.has_recurred ? "no shorter run was found"
                                                 : "it did not happen again when repeated");
}

std::string group_text(const FaultGroup& group, const RunReport& report,
                       const Arguments& arguments) {
    const TestReport& example = report.tests[group.example];
    const TestResult& result = group.shrunk.result;
    return fmt::format("{} in {}: {}\n  {}, {}\n{}\n", result.error ? "ERROR" : "FAILED",
                       counted(group.tests.size(), "test"), result.fault.cause, example.test->name,
                       shrinking_text(group, example),
                       fault_text(result, *example.test_model, arguments));
}

/// With the names of their tests.
std::map<std::string, std::vector<std::string>> inconclusive_causes(const RunReport& report) {
    std::map<std::string, std::vector<std::string>> causes;
    for (const TestReport& test : report.tests) {
        if (test.result.verdict == TestVerdict::Inconclusive) {
            causes[test.result.fault.cause].push_back(test.test->name);
        }
    }
    return causes;
}

std::size_t count_strayed(const RunReport& report) {
    return std::ranges::count_if(report.tests,
                                 [](const TestReport& test) { return test.result.has_strayed; });
}

std::string achieved_text(const RunReport& report, const std::deque<TestModel>& test_models) {
    std::string text;
    std::vector<VariantFigures> parts;
    for (const TestModel& test_model : test_models) {
        const std::string& variant = test_model.target.selection.variant;
        parts.push_back({variant, report.figures_of(test_model)});
        text += (variant.empty() ? "" : variant + ": ") + figures_text(parts.back().figures);
    }
    text += gaps_text(parts, GapsOf::Run);
    if (const std::size_t strayed = count_strayed(report)) {
        text += fmt::format("The system chose another way in {}, and was steered from there.\n",
                            counted(strayed, "test"));
    }
    return text;
}

std::string verdicts_text(const RunReport& report) {
    std::vector<std::string> counts;
    for (const auto& [verdict, words] : {std::pair(TestVerdict::Passed, "passed"),
                                         {TestVerdict::Failed, "failed"},
                                         {TestVerdict::Error, "ended in an error"},
                                         {TestVerdict::Inconclusive, "inconclusive"},
                                         {TestVerdict::NotRun, "not run"}}) {
        if (const std::size_t count = report.count(verdict); count > 0 || counts.empty()) {
            counts.push_back(grouped(count) + " " + words);
        }
    }
    return fmt::format("{}: {}. {} in {:.1f} s.\n", counted(report.tests.size(), "test"),
                       comma_separated(counts), counted(report.steps(), "step"),
                       report.time.count());
}

Json group_json(const FaultGroup& group, const RunReport& report, const Arguments& arguments) {
    const TestReport& example = report.tests[group.example];
    const TestResult& result = group.shrunk.result;
    std::vector<std::string> names;
    for (const std::size_t test : group.tests) {
        names.push_back(report.tests[test].test->name);
    }
    std::vector<std::string> steps;
    for (const Action& action : result.steps) {
        steps.push_back(to_string(action, example.test_model->specification));
    }
    return {{"kind", result.error ? "error" : "failure"},
            {"cause", result.fault.cause},
            {"tests", names},
            {"example", example.test->name},
            {"variant", example.test_model->target.selection.variant},
            {"steps_before_shrinking", example.result.steps.size()},
            {"steps", steps},
            {"attempts", group.shrunk.attempts},
            {"recurred", group.shrunk.has_recurred},
            {"details", result.fault.details},
            {"standard_error", result.error_output},
            {"replay", replay_command(result.steps, *example.test_model, arguments)}};
}

} // namespace

std::string fault_text(const TestResult& result, const TestModel& test_model,
                       const Arguments& arguments) {
    Table steps("rl");
    for (std::size_t index = 0; index < result.steps.size(); ++index) {
        steps.add(
            {std::to_string(index + 1), to_string(result.steps[index], test_model.specification)});
    }
    std::string text = steps.text("    ");
    for (const std::string& line : result.fault.details) {
        text += "  " + line + "\n";
    }
    return text + error_output_text(result.error_output) +
           "  replay: " + replay_command(result.steps, test_model, arguments) + "\n";
}

std::string run_text(const RunReport& report, const std::deque<TestModel>& test_models,
                     const Arguments& arguments) {
    std::string text;
    const std::size_t shown = std::min(report.groups.size(), arguments.show);
    for (const FaultGroup& group : std::span(report.groups).first(shown)) {
        text += group_text(group, report, arguments);
    }
    if (shown < report.groups.size()) {
        text += fmt::format("And {} more; --show N shrinks and shows N.\n\n",
                            grouped(report.groups.size() - shown));
    }
    for (const auto& [cause, tests] : inconclusive_causes(report)) {
        text += fmt::format("INCONCLUSIVE in {}: {}.\n", counted(tests.size(), "test"), cause);
    }
    if (!report.stop_reason.empty()) {
        text += fmt::format("PARTIAL: {}.\n", report.stop_reason);
    }
    return text + (arguments.steps ? "" : achieved_text(report, test_models)) +
           verdicts_text(report);
}

Json run_json(const RunReport& report, const std::deque<TestModel>& test_models,
              const Arguments& arguments) {
    Json parts = Json::array();
    for (const TestModel& test_model : test_models) {
        parts.push_back(
            part_json(report.figures_of(test_model), test_model.target.selection.variant));
    }
    Json groups = Json::array();
    for (const FaultGroup& group : report.groups) {
        groups.push_back(group_json(group, report, arguments));
    }
    Json inconclusive = Json::array();
    for (const auto& [cause, tests] : inconclusive_causes(report)) {
        inconclusive.push_back({{"cause", cause}, {"tests", tests}});
    }
    const SuiteFigures total = report.total_of(test_models);
    Json result{{"tests", report.tests.size()},
                {"passed", report.count(TestVerdict::Passed)},
                {"failed", report.count(TestVerdict::Failed)},
                {"errors", report.count(TestVerdict::Error)},
                {"inconclusive", report.count(TestVerdict::Inconclusive)},
                {"not_run", report.count(TestVerdict::NotRun)},
                {"strayed", count_strayed(report)},
                {"steps", report.steps()},
                {"seconds", report.time.count()},
                {"items", total.items},
                {"covered", total.covered},
                {"complete", total.is_complete()}};
    set_gaps(result, total.gaps, total.limit);
    result["parts"] = std::move(parts);
    result["causes"] = std::move(groups);
    result["inconclusive_causes"] = std::move(inconclusive);
    return result;
}

} // namespace tinct
