#pragma once

#include "testgen/conformance/script.hpp"
#include "testgen/criteria/built_in.hpp"
#include "testgen/criteria/gaps.hpp"
#include "testgen/execute/runner/steering.hpp"

namespace tinct {

/// A test, ready to run.
struct ScriptedTest {
    std::string name;
    Script script;
    /// Whether it is steered when the system leaves its way, and then runs on to an end.
    bool is_steered = false;
    bool runs_to_end = false;
};

/// The tests for one variant of a net, with all that is needed to judge them.
struct TestModel {
    /// Each state gets up to `temptations` negative steps.
    TestModel(Target stage_target, StateGraph graph, std::size_t temptations, Context& context)
        : target(std::move(stage_target)), model(std::move(graph)),
          items(find_items(model.graph(), target.criteria, context)),
          condensation(model.graph(), context), steering(condensation, items),
          refusals(model, temptations) {}

    void add_tests(const SuitePart& part, const std::string& file);
    /// Writes the negative steps into the tests, for those who play them without a runner.
    void fix_negative_steps();
    /// Those of the tests as they are written, whatever a system makes of them.
    Gaps gaps() const;

    const Target target;
    const Model model;
    const Items items;
    const Condensation condensation;
    Steering steering;
    Refusals refusals;
    std::vector<ScriptedTest> tests;
};

} // namespace tinct
