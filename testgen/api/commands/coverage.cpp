#include "testgen/api/commands/coverage.hpp"

#include "testgen/api/common/figures_json.hpp"
#include "testgen/api/common/test_choice.hpp"
#include "testgen/generate/levels/levels.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace tinct {
namespace {

CheckedPart check_part(const SuitePart& part, const CoverageRequest& request, Context& context) {
    const NetInput& input = request.input;
    const SuitePlan plan = plan_suite(input, request.choices, &part);
    const Target target = find_target(*input.net, plan.selection, input.prepare(plan.selection),
                                      plan.criteria, request.search, context);
    return {plan.selection,
            measure_coverage(target, part, {request.search, request.most_listed}, context)};
}

} // namespace

bool CoverageResult::has_fault() const {
    return std::ranges::any_of(parts, [](const CheckedPart& part) {
        return !part.coverage.invalid_tests.empty() || part.coverage.certificate_flaw;
    });
}

CoverageResult check_coverage(CoverageRequest request, Context& context) {
    keep_chosen_parts(request.suite, request.input.selection.variant);
    std::vector<CheckedPart> parts;
    std::vector<SuiteFigures> figures;
    for (const SuitePart& part : request.suite.parts) {
        parts.push_back(check_part(part, request, context));
        figures.push_back(parts.back().coverage.figures);
    }
    return {std::move(parts), sum_of(figures)};
}

Json json_of(const CoverageResult& result) {
    Json parts = Json::array();
    Json invalid = Json::array();
    Json flaws = Json::array();
    for (const auto& [selection, coverage] : result.parts) {
        parts.push_back(part_json(coverage.figures, selection.variant));
        parts.back()["uncovered"] = coverage.uncovered;
        if (coverage.unreplayed_tests > 0) {
            parts.back()["unreplayed_tests"] = coverage.unreplayed_tests;
        }
        if (coverage.certificate_flaw) {
            flaws.push_back(
                {{"variant", selection.variant}, {"cause", *coverage.certificate_flaw}});
        }
        for (const InvalidTest& test : coverage.invalid_tests) {
            invalid.push_back({{"name", test.name}, {"step", test.step}, {"cause", test.cause}});
        }
    }
    Json report = figures_json(result.total);
    report["parts"] = std::move(parts);
    report["invalid_tests"] = std::move(invalid);
    report["invalid_certificates"] = std::move(flaws);
    return report;
}

} // namespace tinct
