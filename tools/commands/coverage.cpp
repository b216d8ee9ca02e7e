#include "testgen/coverage/coverage.hpp"
#include "testgen/suite/suite_file.hpp"
#include "tools/commands/commands.hpp"
#include "tools/output/suite_output.hpp"
#include "tools/output/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tinct {
namespace {

constexpr std::size_t most_invalid_shown = 10;

struct CheckedPart {
    Selection selection;
    std::string criterion;
    Coverage coverage;
};

/// `--variant` picks the suite's part for that variant. If it has none, all parts are tried on it.
std::vector<SuitePart> chosen_parts(Suite suite, const std::string& variant) {
    const auto is_chosen = [&](const SuitePart& part) {
        return part.selection.variant == variant;
    };
    if (!variant.empty() && std::ranges::any_of(suite.parts, is_chosen)) {
        std::erase_if(suite.parts, std::not_fn(is_chosen));
    }
    return std::move(suite.parts);
}

CheckedPart check(Job& job, const SuitePart& part) {
    const Arguments& arguments = job.arguments;
    Selection selection = part.selection;
    if (!arguments.selection.variant.empty()) {
        selection.variant = arguments.selection.variant;
    }
    for (const std::string& setting : arguments.selection.settings) {
        std::erase(selection.settings, setting);
        selection.settings.push_back(setting);
    }
    const std::string criterion =
        arguments.criterion.empty() ? part.criterion : arguments.criterion;
    return {selection, criterion,
            measure_coverage(job.prepare(selection), part, criterion,
                             job.generation_options("replaying"), job.workers)};
}

std::string invalid_tests_text(const std::vector<InvalidTest>& tests) {
    if (tests.empty()) {
        return {};
    }
    std::string text = fmt::format("INVALID, and not counted: {}\n", counted(tests.size(), "test"));
    for (const InvalidTest& test :
         std::span(tests).first(std::min(tests.size(), most_invalid_shown))) {
        text += fmt::format("  {}, step {}: {}\n", test.name, test.step, test.cause);
    }
    return text + (tests.size() > most_invalid_shown ? "  ...\n" : "");
}

std::string part_text(const Job& job, const CheckedPart& part) {
    const Coverage& coverage = part.coverage;
    const SuiteFigures& figures = coverage.figures;
    std::string text = job.title(part.selection) + "\n" +
                       partial_notice(figures.limit, figures.growth, "there may be more items") +
                       figures_text(figures, part.criterion) +
                       remarks_text(figures, coverage.never_occurring) +
                       invalid_tests_text(coverage.invalid_tests);
    text += coverage.uncovered.empty() ? "" : "Uncovered:\n";
    for (const std::string& item : coverage.uncovered) {
        text += "  " + item + "\n";
    }
    return text + (figures.items - figures.covered > coverage.uncovered.size() ? "  ...\n" : "");
}

std::string text_report(const Job& job, const std::vector<CheckedPart>& parts,
                        const SuiteFigures& total) {
    std::string text;
    for (const CheckedPart& part : parts) {
        text += part_text(job, part) + (parts.size() > 1 ? "\n" : "");
    }
    return text + (parts.size() > 1 ? "In all, " + figures_text(total, "items") : "");
}

Json json_report(const std::vector<CheckedPart>& parts, const SuiteFigures& total) {
    Json entries = Json::array();
    Json invalid = Json::array();
    for (const auto& [selection, criterion, coverage] : parts) {
        entries.add(
            part_json(coverage.figures, selection.variant, criterion, coverage.never_occurring)
                .set("uncovered", Json::array_of(coverage.uncovered)));
        for (const InvalidTest& test : coverage.invalid_tests) {
            invalid.add(Json::object()
                            .set("name", test.name)
                            .set("step", test.step)
                            .set("cause", test.cause));
        }
    }
    return figures_json(total).set("parts", entries).set("invalid_tests", invalid);
}

} // namespace

ExitStatus run_coverage(const Arguments& arguments, Console& console) {
    Job job(arguments, console);
    std::vector<CheckedPart> parts;
    SuiteFigures total;
    bool has_invalid_test = false;
    for (const SuitePart& part :
         chosen_parts(read_suite(arguments.suite), arguments.selection.variant)) {
        const Coverage& coverage = parts.emplace_back(check(job, part)).coverage;
        total += coverage.figures;
        has_invalid_test = has_invalid_test || !coverage.invalid_tests.empty();
    }
    console.print(arguments.json ? json_report(parts, total).text()
                                 : text_report(job, parts, total));
    return status_after(total.limit, has_invalid_test);
}

} // namespace tinct
