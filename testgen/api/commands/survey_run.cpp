#include "testgen/api/commands/survey_run.hpp"

#include "testgen/api/commands/survey_walks.hpp"

#include <algorithm>

namespace tinct {
namespace {

/// Those that have begun in this run.
std::vector<const TestReport*> tests_begun(const RunReport& report, const std::string& variant) {
    std::vector<const TestReport*> tests;
    for (const TestReport& test : report.tests) {
        if (test.variant == variant && test.result.net.specification && !test.is_resumed) {
            tests.push_back(&test);
        }
    }
    return tests;
}

ReportedPart part_as_run(const std::vector<const TestReport*>& tests, const SuiteFigures& figures,
                         LineCoverage& lines) {
    const SpecifiedNet& specified = tests.front()->result.net;
    ReportedPart reported{{specified.selection, "", "run"}, figures};
    LineCounter counter(*specified.net, lines);
    std::vector<Run> runs;
    std::vector<std::string> names;
    for (const TestReport* test : tests) {
        checkpoint();
        counter.add(runs.emplace_back(steps_run_by(test->result)));
        names.push_back(test->name);
        reported.results.push_back(&test->result);
    }
    add_tests(reported.part, *specified.net, runs, names);
    reported.steps = steps_by_transition(*specified.net, reported.part, figures.gaps);
    return reported;
}

} // namespace

SurveyResult survey_of_run(const TestRunResult& run, const NetInput& input, Context& context) {
    SurveyResult result{input.selection};
    result.note(run.report.limit);
    result.note(context.attempt([&] {
        LineCoverage lines;
        for (const auto& [variant, figures] : run.parts) {
            if (const auto tests = tests_begun(run.report, variant); !tests.empty()) {
                result.parts.push_back(part_as_run(tests, figures, lines));
            }
        }
        result.lines = std::move(lines);
    }));
    if (run.parts.size() == 1 && result.parts.size() == 1) {
        result.selection = result.parts[0].part.selection;
    }
    return result;
}

} // namespace tinct
