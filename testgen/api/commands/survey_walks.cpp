#include "testgen/api/commands/survey_walks.hpp"

#include "testgen/api/commands/coverage.hpp"
#include "testgen/generate/levels/walked_levels.hpp"
#include "testgen/generate/walks/recount.hpp"
#include "testgen/suite/checker/replayer.hpp"

namespace tinct {
namespace {

constexpr std::uint64_t usual_steps_of_reported_suite = 1000;

void add_walked_part(const PreparedNet& net, ReportedPart reported, SurveyResult& result) {
    reported.steps = steps_by_transition(net, reported.part, reported.figures.gaps);
    result.note(reported.figures.limit);
    result.parts.push_back(std::move(reported));
}

void add_generated_part(const PreparedNet& net, GeneratedPart generated, SurveyResult& result) {
    ReportedPart reported{std::move(generated.part), std::move(generated.figures)};
    for (const Omission& omission : generated.left_out) {
        std::ranges::copy(omission.items, std::back_inserter(reported.uncovered));
    }
    add_walked_part(net, std::move(reported), result);
}

/// Returns the net of each part.
std::vector<NetPointer> add_walked_levels(const Net& net, const Selection& common,
                                          const GenerationOptions& options, SurveyResult& result,
                                          Context& context) {
    const std::vector<Version> versions = prepare_levels(net, common);
    WalkedLevels walked = walk_incrementally(versions, options, context);
    result.note(context.attempt(
        [&] { result.walked_levels = compare_conditions(versions, walked, context); }));
    std::vector<NetPointer> nets;
    for (std::size_t index = 0; index < versions.size(); ++index) {
        nets.push_back(versions[index].net);
        add_generated_part(*nets.back(), std::move(walked.parts[index]), result);
    }
    return nets;
}

void add_lines_of_parts(const std::vector<NetPointer>& nets, SurveyResult& result,
                        Context& context) {
    result.note(context.attempt([&] {
        LineCoverage lines;
        for (std::size_t index = 0; index < nets.size(); ++index) {
            add_line_coverage(*nets[index], result.parts[index].part, lines);
        }
        result.lines = std::move(lines);
    }));
}

/// The player needs steps and tokens in the order of the tests, which a file need not have.
SuitePart replayed_part(const SuitePart& given, const SuitePlan& plan, const PreparedNet& net,
                        const std::string& file) {
    Replayer replayer(net, given);
    std::vector<Run> runs;
    std::vector<std::string> names;
    for (const SuiteTest& test : given.tests) {
        auto [run, fault] = replayer.replay(test);
        if (fault) {
            throw misfit_error(*fault, test.name, file);
        }
        runs.push_back(std::move(run));
        names.push_back(test.name);
    }
    SuitePart part{plan.selection, plan.criteria, given.strategy};
    add_tests(part, net, runs, names);
    return part;
}

} // namespace

std::vector<TransitionSteps> steps_by_transition(const PreparedNet& net, const SuitePart& part,
                                                 const Gaps& gaps) {
    const std::set<std::string> unseen(gaps.never_occurring.begin(), gaps.never_occurring.end());
    std::vector<TransitionSteps> counts;
    std::map<std::string, std::size_t> positions;
    for (const PreparedTransition& transition : net.transitions) {
        const std::string& name = transition.name.text;
        positions[name] = counts.size();
        counts.push_back({name, !unseen.contains(name)});
    }
    for (const SuiteTest& test : part.tests) {
        for (const std::uint32_t position : test.steps) {
            const SuiteStep& step = part.steps[position];
            TransitionSteps& count = counts[positions.at(step.transition)];
            ++(step.is_refused ? count.refused : count.fired);
        }
    }
    return counts;
}

void survey_new_walks(const SurveyRequest& request, const SuitePlan& plan, SurveyResult& result,
                      Context& context) {
    const Net& net = *request.input.net;
    GenerationOptions options{request.search, plan.method, request.most_listed};
    options.method.budget.steps = request.choices.max_steps.value_or(usual_steps_of_reported_suite);
    const bool is_incremental = plan.criteria == conditions_name &&
                                asks_for_conditions(plan.criteria, net) &&
                                plan.selection.variant.empty() && levels_of(net).size() > 1;
    std::vector<NetPointer> nets{result.net};
    if (is_incremental) {
        nets = add_walked_levels(net, plan.selection, options, result, context);
    } else {
        const Target target =
            find_target(net, plan.selection, result.net, plan.criteria, request.search, context);
        add_generated_part(*result.net, generate_by_walks(target, options, context), result);
    }
    add_lines_of_parts(nets, result, context);
}

void survey_given_walks(const SurveyRequest& request, SurveyResult& result, Context& context) {
    const SuiteInput& given = request.suite.value();
    Suite chosen = given.suite;
    keep_chosen_parts(chosen, request.input.selection.variant);
    std::vector<NetPointer> nets;
    const Limit limit = context.attempt([&] {
        for (SuitePart& part : chosen.parts) {
            const SuitePlan plan = plan_suite(request.input, request.choices, &part);
            nets.push_back(request.input.prepare(plan.selection));
            part = replayed_part(part, plan, *nets.back(), given.file);
        }
    });
    if (limit != Limit::None) {
        result.note(limit);
        return;
    }
    // It takes the whole suite, as a part leaves out what the earlier ones cover.
    CoverageResult checked = check_coverage(
        {request.input, given.suite, request.search, request.choices, request.most_listed, true},
        context);
    for (std::size_t index = 0; index < nets.size(); ++index) {
        Coverage& coverage = checked.parts[index].coverage;
        ReportedPart reported{std::move(chosen.parts[index]), std::move(coverage.figures)};
        reported.uncovered = std::move(coverage.uncovered);
        add_walked_part(*nets[index], std::move(reported), result);
    }
    if (!checked.lines_are_partial) {
        result.lines = std::move(checked.lines);
    }
}

} // namespace tinct
