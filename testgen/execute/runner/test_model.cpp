#include "testgen/execute/runner/test_model.hpp"

namespace tinct {

void TestModel::add_tests(const SuitePart& part, const std::string& file) {
    const std::vector<ArcPath> walks = walks_of(part, model.graph(), file);
    for (std::size_t index = 0; index < walks.size(); ++index) {
        const SuiteTest& test = part.tests[index];
        tests.push_back(
            {test.name, script_of(model, walks[index]), true, test.ending != Ending::Open});
    }
}

Gaps TestModel::gaps() const {
    std::vector<bool> is_tested(model.net().transitions.size());
    for (const ScriptedTest& trial : tests) {
        for (const Action& action : trial.script) {
            if (action.is_move()) {
                is_tested[model.labels()[action.label].transition] = true;
            }
        }
    }
    return find_gaps(items, is_tested);
}

void TestModel::fix_negative_steps() {
    for (ScriptedTest& trial : tests) {
        trial.script = refusals.with_refusals(trial.script);
    }
}

} // namespace tinct
