#include "testgen/runner/stage.hpp"

namespace tinct {

void Stage::add_tests(const SuitePart& part, const std::string& file) {
    const std::vector<Trace> walks = walks_of(part, model.graph(), file);
    for (std::size_t index = 0; index < walks.size(); ++index) {
        const SuiteTest& test = part.tests[index];
        trials.push_back(
            {test.name, script_of(model, walks[index]), true, test.ending != Ending::Open});
    }
}

Gaps Stage::gaps() const {
    std::vector<bool> is_tested(model.net().transitions.size());
    for (const Trial& trial : trials) {
        for (const Action& action : trial.script) {
            if (action.is_move()) {
                is_tested[model.labels()[action.label].transition] = true;
            }
        }
    }
    return find_gaps(items, is_tested);
}

void Stage::fix_negative_steps() {
    for (Trial& trial : trials) {
        trial.script = tempter.with_temptations(trial.script);
    }
}

} // namespace tinct
