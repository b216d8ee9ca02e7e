#include "testgen/api/reports.hpp"

#include "cpn/firing/evaluator.hpp"

#include <algorithm>

namespace tinct {
namespace {

Trace trace_in_words(const PreparedNet& net, const Run& run) {
    Trace trace;
    trace.loop = run.loop;
    Evaluator evaluator(net);
    for (const Run::Step& step : run.steps) {
        trace.labels.push_back(evaluator.label(step.event));
    }
    for (const auto& [place, tokens] : run.last.marked()) {
        trace.marking[net.places[place].name.text] = to_string(tokens);
    }
    return trace;
}

DeadlockReport::Reason reason_of(const PreparedNet& net, const Obstacle& obstacle) {
    const PreparedTransition& transition = net.transitions[obstacle.transition];
    DeadlockReport::Reason reason{transition.name.text, cause_of(net, obstacle)};
    for (std::size_t index = 0; index < obstacle.values.size(); ++index) {
        if (obstacle.values[index].is_defined()) {
            reason.binding[transition.variables[index]] = to_string(obstacle.values[index]);
        }
    }
    return reason;
}

std::vector<DeadlockReport::Reason> reasons_of(const PreparedNet& net,
                                               const Explanation& explanation) {
    std::vector<DeadlockReport::Reason> reasons;
    for (const auto& [name, state, needs] : explanation.agents) {
        const std::string subject = name + " in " + state;
        if (needs.empty()) {
            reasons.push_back({subject, "has no transition"});
        }
        for (const std::string& need : needs) {
            reasons.push_back({subject, "needs " + need});
        }
    }
    for (const Obstacle& obstacle : obstacles_beside_agents(net, explanation)) {
        reasons.push_back(reason_of(net, obstacle));
    }
    return reasons;
}

DeadlockReport::Kind kind_of(const Finding& finding) {
    switch (finding.kind) {
    case Blockage::Kind::Deadlock:
        return DeadlockReport::Kind::Deadlock;
    case Blockage::Kind::PartialDeadlock:
        return DeadlockReport::Kind::PartialDeadlock;
    default:
        return DeadlockReport::Kind::Livelock;
    }
}

SuiteSummary summary_of(const SuiteFigures& figures) {
    return {figures.tests, figures.steps, figures.items, figures.covered};
}

LevelComparison::Level level_report(const ComparedLevel& level) {
    LevelComparison::Level report{level.name, level.inventory.states, summary_of(level.all_pairs),
                                  level.goal};
    if (level.goal_suite) {
        report.goal_suite = summary_of(*level.goal_suite);
    }
    for (std::size_t other = 0; other < std::min(level.shared.size(), level.replays.size());
         ++other) {
        const Inventory& shared = level.shared[other];
        const CrossReplay& replay = level.replays[other];
        report.overlaps.push_back({shared.states, shared.pairs, replay.run_to_end, replay.pairs});
    }
    return report;
}

} // namespace

Exploration report_of(const ExploreResult& result) {
    const StateCount& count = result.count;
    return {count.limit == Limit::None, count.states, count.arcs, result.deadlocks.value_or(0),
            result.nearest_deadlock};
}

DeadlockReport report_of(const DeadlocksResult& result) {
    const PreparedNet& net = *result.net;
    DeadlockReport report{result.is_complete(), result.deadlocks, result.partial_deadlocks,
                          result.livelocks};
    for (const Finding& finding : result.findings) {
        report.findings.push_back({kind_of(finding), finding.count,
                                   trace_in_words(net, finding.run), stuck_names(net, finding),
                                   reasons_of(net, finding.explanation)});
    }
    return report;
}

VerificationReport report_of(const VerifyResult& result) {
    VerificationReport report{result.is_complete()};
    for (const CheckedProperty& property : result.properties) {
        std::optional<Trace> evidence;
        if (property.verdict.evidence) {
            evidence = trace_in_words(*result.net, *property.verdict.evidence);
        }
        std::vector<std::string> starved;
        std::ranges::transform(property.starved, std::back_inserter(starved), &Starved::name);
        report.properties.push_back({property.name, property.verdict.holds, std::move(evidence),
                                     property.warnings, property.verdict.bound,
                                     std::move(starved)});
    }
    return report;
}

LevelComparison report_of(const CompareResult& result) {
    const Saving& saving = result.comparison.saving;
    LevelComparison report{
        result.limit() == Limit::None, {}, summary_of(saving.incremental), saving.pairs_left_out};
    std::ranges::transform(result.comparison.levels, std::back_inserter(report.levels),
                           level_report);
    return report;
}

CoverageReport report_of(const CoverageResult& result) {
    const SuiteFigures& total = result.total;
    CoverageReport report{total.knows_all_items(), summary_of(total)};
    report.untested = total.gaps.untested;
    report.never_occurring = total.gaps.never_occurring;
    for (const CheckedPart& part : result.parts) {
        std::ranges::copy(part.coverage.uncovered, std::back_inserter(report.uncovered));
        for (const InvalidTest& test : part.coverage.invalid_tests) {
            report.invalid_tests.push_back({test.name, test.step, test.cause});
        }
    }
    return report;
}

std::vector<TestSuite::Part> report_of(const GenerateResult& result) {
    std::vector<TestSuite::Part> parts;
    for (const GeneratedPart& generated : result.parts()) {
        parts.push_back({generated.part.selection.variant, generated.part.criterion,
                         summary_of(generated.figures)});
    }
    return parts;
}

} // namespace tinct
