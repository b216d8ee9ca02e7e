#include "testgen/execute/runner/test_model.hpp"

namespace tinct {

TestModel::TestModel(Target test_target, StateGraph state_graph, std::size_t most_refusals,
                     Context& context)
    : target(std::move(test_target)), graph(std::move(state_graph)),
      specification(graph, Specification::Labelling::Full),
      items(find_items(graph, target.criteria, context)), condensation(graph, context),
      steering(condensation, items), refusals(specification, most_refusals) {
    for (const LabelId id : IdRange(0, specification.labels().size())) {
        if (const Label& label = specification.labels()[id]; label.is_own) {
            own_labels_[{specification.transition_name(id), canonical_json(label.json)}] = id;
        }
    }
}

LabelId TestModel::reported_in(const Reply& reply) const {
    const auto found = own_labels_.find({reply.transition, reply.label});
    return found != own_labels_.end() ? found->second : none;
}

void TestModel::add_tests(const SuitePart& part, const std::string& file) {
    const std::vector<ArcPath> walks = walks_of(part, graph, file);
    for (std::size_t index = 0; index < walks.size(); ++index) {
        const SuiteTest& test = part.tests[index];
        tests.push_back(
            {test.name, script_of(specification, walks[index]), true, test.ending != Ending::Open});
    }
}

Gaps TestModel::gaps() const {
    std::vector<bool> is_tested(specification.net().transitions.size());
    for (const ScriptedTest& test : tests) {
        for (const Action& action : test.script) {
            if (action.is_move()) {
                is_tested[specification.labels()[action.label].transition] = true;
            }
        }
    }
    return find_gaps(items, is_tested);
}

void TestModel::fix_negative_steps() {
    for (ScriptedTest& test : tests) {
        test.script = refusals.with_refusals(test.script);
    }
}

} // namespace tinct
