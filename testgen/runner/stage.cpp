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

void Stage::fix_negative_steps() {
    for (Trial& trial : trials) {
        trial.script = tempter.with_temptations(trial.script);
    }
}

} // namespace tinct
