#include "testgen/runner/stage.hpp"

namespace tinct {

void Stage::add_tests(const SuitePart& part, const std::string& file, std::size_t temptations) {
    const std::vector<Trace> walks = walks_of(part, model.graph(), file);
    Tempter tempter(model, temptations);
    for (std::size_t index = 0; index < walks.size(); ++index) {
        const SuiteTest& test = part.tests[index];
        trials.push_back({test.name, tempter.with_temptations(script_of(model, walks[index])), true,
                          test.ending != Ending::Open});
    }
}

} // namespace tinct
