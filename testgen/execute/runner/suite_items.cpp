#include "testgen/execute/runner/suite_items.hpp"

#include "testgen/criteria/tracker.hpp"
#include "testgen/suite/checker/replayer.hpp"
#include "testgen/suite/refused_event.hpp"

namespace tinct {
namespace {

/// For each step of the plan, whether it was taken in its turn, and without a fault.
std::vector<bool> steps_passed(const Script& planned, const TestResult& result) {
    const Script& taken = result.steps;
    const std::size_t sound = taken.size() - (result.is_faulty() && !taken.empty() ? 1 : 0);
    std::vector<bool> is_passed(planned.size());
    auto next = planned.begin();
    // Negative steps may have been put in between, and refusals left out.
    for (const Action& action : std::span(taken).first(sound)) {
        const auto found = std::find_if(next, planned.end(), [&](const Action& step) {
            return is_same_step(step, action) || step.kind != Action::Kind::Refusal;
        });
        if (found != planned.end() && is_same_step(*found, action)) {
            is_passed[found - planned.begin()] = true;
            next = found + 1;
        } else if (action.kind != Action::Kind::Refusal) {
            break;
        }
    }
    return is_passed;
}

/// The plan lacks the refusals of the system's own events, and the replay would end at one.
SuiteTest as_planned(const SuiteTest& test, const SuitePart& part, Evaluator& evaluator) {
    SuiteTest planned{test.name, test.ending, test.steps};
    std::erase_if(planned.steps, [&](std::uint32_t step) {
        if (!part.steps[step].is_refused) {
            return false;
        }
        const std::variant<Event, std::string> refused = refused_event(part.steps[step], evaluator);
        const Event* event = std::get_if<Event>(&refused);
        return event != nullptr && evaluator.is_system_event(*event);
    });
    return planned;
}

} // namespace

void count_suite_items(const TestModel& test_model, const Suite& suite,
                       std::span<const TestReport> tests, SuiteFigures& figures) {
    std::unordered_map<std::string_view, std::vector<bool>> passed;
    for (std::size_t index = 0; index < tests.size(); ++index) {
        passed[tests[index].name] =
            steps_passed(test_model.tests[index].script, tests[index].result);
    }
    const Target& target = test_model.target;
    Tracker tracker(*target.net, target.criteria);
    Evaluator evaluator(*target.net);
    ItemSet planned;
    ItemSet covered;
    for (const SuitePart& part : suite.parts) {
        if (part.tests.empty() || !passed.contains(part.tests.front().name)) {
            continue;
        }
        Replayer replayer(*target.net, part);
        for (const SuiteTest& test : part.tests) {
            const Run run = replayer.replay(as_planned(test, part, evaluator)).run;
            tracker.add_items_of(run, planned);
            const std::vector<bool>& counts = passed.at(test.name);
            tracker.add_items_of(run, covered, [&](std::size_t step) { return counts.at(step); });
        }
    }
    figures.items = planned.size();
    figures.covered = covered.size();
    figures.by_criterion = {{to_string(target.criteria), figures.items, figures.covered}};
    figures.walks.emplace();
    figures.limit = Limit::None;
    figures.growth.clear();
}

} // namespace tinct
