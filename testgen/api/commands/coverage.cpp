#include "testgen/api/commands/coverage.hpp"

#include "testgen/api/common/figures_json.hpp"
#include "testgen/api/common/test_choice.hpp"
#include "testgen/generate/levels/levels.hpp"
#include "testgen/generate/walks/recount.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace tinct {
namespace {

class CoverageCounter {
public:
    CoverageCounter(const CoverageRequest& request, Context& context)
        : request_(request), context_(context) {}

    void check(const SuitePart& part) {
        const Target target = target_of(part);
        Coverage coverage =
            is_counted_by_walks(part, target)
                ? recount_by_walks(target, part, request_.most_listed, earlier_, context_,
                                   request_.search.max_states)
                : measure_coverage(target, part, {request_.search, request_.most_listed}, context_);
        if (request_.counts_lines || needs_walks(target.criteria)) {
            const Limit limit = context_.attempt([&] { count_lines(*target.net, part); });
            if (limit != Limit::None) {
                coverage.figures.limit = limit;
                result.lines_are_partial = true;
            }
        }
        result.parts.push_back({target.selection, std::move(coverage)});
    }

    /// Later parts of an incremental suite leave out what it covers.
    void pass_over(const SuitePart& part) {
        if (!is_walked(part)) {
            return;
        }
        NetInput input = request_.input;
        input.selection.variant = part.selection.variant;
        if (const Target target = target_of(part, input); needs_walks(target.criteria)) {
            add_items_covered(target, part, earlier_);
        }
    }

    CoverageResult result;

private:
    Target target_of(const SuitePart& part) const { return target_of(part, request_.input); }

    Target target_of(const SuitePart& part, const NetInput& input) const {
        const SuitePlan plan = plan_suite(input, request_.choices, &part);
        return find_target(*input.net, plan.selection, input.prepare(plan.selection), plan.criteria,
                           request_.search, context_);
    }

    /// Who names a criterion that has a total wants that total.
    bool is_counted_by_walks(const SuitePart& part, const Target& target) const {
        return needs_walks(target.criteria) ||
               (is_walked(part) && !request_.choices.has_criteria());
    }

    void count_lines(const PreparedNet& net, const SuitePart& part) {
        add_line_coverage(net, part, result.lines ? *result.lines : result.lines.emplace());
    }

    const CoverageRequest& request_;
    Context& context_;
    EarlierItems earlier_;
};

Json condition_json(const LineCoverage::Condition& condition) {
    Json entry = Json::object();
    set_location(entry, condition.probe.span);
    entry["text"] = on_one_line(text_as_written(condition.probe.span));
    entry["function"] = condition.probe.function;
    entry["true"] = condition.times_true;
    if (condition.probe.kind != Probe::Kind::Clause) {
        entry["false"] = condition.times_false;
    }
    entry["status"] = to_string(condition.gap());
    return entry;
}

void set_lines(Json& report, const LineCoverage& lines) {
    Json& conditions = report["conditions"] = Json::array();
    for (const LineCoverage::Condition& condition : lines.conditions()) {
        conditions.push_back(condition_json(condition));
    }
    Json& transitions = report["transitions"] = Json::array();
    for (const auto& [name, fired, refused] : lines.transitions()) {
        transitions.push_back({{"name", name.text}, {"fired", fired}, {"refused", refused}});
        set_location(transitions.back(), name.span);
    }
}

} // namespace

bool CoverageResult::has_fault() const {
    return std::ranges::any_of(parts, [](const CheckedPart& part) {
        return !part.coverage.invalid_tests.empty() || part.coverage.certificate_flaw;
    });
}

CoverageResult check_coverage(CoverageRequest request, Context& context) {
    const std::string& variant = request.input.selection.variant;
    const auto is_chosen = [&](const SuitePart& part) {
        return part.selection.variant == variant;
    };
    CoverageCounter checker(request, context);
    const std::vector<SuitePart>& all_parts = request.suite.parts;
    if (const auto chosen = std::ranges::find_if(all_parts, is_chosen);
        !variant.empty() && chosen != all_parts.end()) {
        std::for_each(all_parts.begin(), chosen,
                      [&](const auto& part) { checker.pass_over(part); });
    }
    keep_chosen_parts(request.suite, variant);
    std::vector<SuiteFigures> figures;
    for (const SuitePart& part : request.suite.parts) {
        checker.check(part);
        figures.push_back(checker.result.parts.back().coverage.figures);
    }
    checker.result.total = sum_of(figures);
    return std::move(checker.result);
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
    if (result.lines) {
        set_lines(report, *result.lines);
    }
    return report;
}

} // namespace tinct
