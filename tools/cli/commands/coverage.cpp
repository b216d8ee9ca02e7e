#include "testgen/suite/checker/coverage.hpp"
#include "testgen/suite/suite_file.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/request.hpp"
#include "tools/cli/test_choice.hpp"
#include "tools/render/suite_output.hpp"
#include "tools/render/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

struct CheckedPart {
    Selection selection;
    Coverage coverage;
};

CheckedPart check(Job& job, const SuitePart& part) {
    const Request request = request_of(job.arguments, job.net, &part);
    const CoverageOptions options{job.search_options(), job.arguments.show};
    const Target target = find_target(job.net, request.selection, job.prepare(request.selection),
                                      request.criteria, options.search, job.context);
    return {request.selection, measure_coverage(target, part, options, job.context)};
}

std::string invalid_tests_text(const std::vector<InvalidTest>& tests, std::size_t most_shown) {
    if (tests.empty()) {
        return {};
    }
    std::vector<std::string> lines;
    for (const InvalidTest& test : std::span(tests).first(std::min(tests.size(), most_shown))) {
        lines.push_back(fmt::format("{}, step {}: {}", test.name, test.step, test.cause));
    }
    return fmt::format("INVALID, and not counted: {}\n", counted(tests.size(), "test")) +
           listing(lines, tests.size());
}

std::string certificate_text(const Coverage& coverage) {
    if (coverage.certificate_flaw) {
        return fmt::format("INVALID certificate: {}.\n", *coverage.certificate_flaw);
    }
    const std::string bound = lower_bound_text(coverage.figures);
    return bound.empty() ? "" : "The certificate holds. " + bound;
}

std::string part_text(const Job& job, const CheckedPart& part, const std::string& gaps) {
    const Coverage& coverage = part.coverage;
    const SuiteFigures& figures = coverage.figures;
    const std::uint64_t uncovered = figures.items - figures.covered;
    return job.title(part.selection) + "\n" +
           partial_notice(figures.limit, figures.growth, "there may be more items") +
           figures_text(figures) + certificate_text(coverage) + deadlock_endings_text(figures) +
           gaps + invalid_tests_text(coverage.invalid_tests, job.arguments.show) +
           (uncovered == 0 ? "" : "Uncovered:\n" + listing(coverage.uncovered, uncovered));
}

std::string text_report(const Job& job, const std::vector<CheckedPart>& parts,
                        const SuiteFigures& total) {
    if (parts.size() == 1) {
        return part_text(job, parts[0], gaps_text(total));
    }
    std::string text;
    std::vector<VariantFigures> figures;
    for (const CheckedPart& part : parts) {
        text += part_text(job, part, "") + "\n";
        figures.push_back({part.selection.variant, part.coverage.figures});
    }
    return text + "In all, " + figures_text(total) + gaps_text(figures);
}

Json json_report(const std::vector<CheckedPart>& parts, const SuiteFigures& total) {
    Json entries = Json::array();
    Json invalid = Json::array();
    Json flaws = Json::array();
    for (const auto& [selection, coverage] : parts) {
        entries.add(part_json(coverage.figures, selection.variant)
                        .set("uncovered", Json::array_of(coverage.uncovered)));
        if (coverage.certificate_flaw) {
            flaws.add(Json::object()
                          .set("variant", selection.variant)
                          .set("cause", *coverage.certificate_flaw));
        }
        for (const InvalidTest& test : coverage.invalid_tests) {
            invalid.add(Json::object()
                            .set("name", test.name)
                            .set("step", test.step)
                            .set("cause", test.cause));
        }
    }
    return figures_json(total)
        .set("parts", entries)
        .set("invalid_tests", invalid)
        .set("invalid_certificates", flaws);
}

} // namespace

ExitStatus run_coverage(const Arguments& arguments, Console& console, Context& context) {
    Job job(arguments, console, context);
    Suite suite = read_suite(arguments.suite);
    keep_chosen_parts(suite, arguments.selection.variant);
    std::vector<CheckedPart> parts;
    std::vector<SuiteFigures> figures;
    bool has_fault = false;
    for (const SuitePart& part : suite.parts) {
        const Coverage& coverage = parts.emplace_back(check(job, part)).coverage;
        figures.push_back(coverage.figures);
        has_fault = has_fault || !coverage.invalid_tests.empty() || coverage.certificate_flaw;
    }
    const SuiteFigures total = sum_of(figures);
    console.print(arguments.json ? json_report(parts, total).text()
                                 : text_report(job, parts, total));
    return status_after(total.limit, has_fault);
}

} // namespace tinct
