#pragma once

#include "testgen/conformance/script.hpp"
#include "testgen/criteria/built_in.hpp"
#include "testgen/criteria/gaps.hpp"
#include "testgen/execute/adapter/messages.hpp"
#include "testgen/execute/runner/steering.hpp"
#include "testgen/execute/runner/suite_walks.hpp"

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
    /// Each state gets up to `most_refusals` negative steps.
    TestModel(Target test_target, StateGraph state_graph, std::size_t most_refusals,
              Context& context);

    /// The label of the system's event that the reply reports, or `none`.
    LabelId reported_in(const Reply& reply) const;

    void add_tests(const SuitePart& part, const std::string& file);
    /// Writes the negative steps into the tests, for those who play them without a runner.
    void fix_negative_steps();
    /// Those of the tests as they are written, whatever a system makes of them.
    Gaps gaps() const;

    const Target target;
    const StateGraph graph;
    const Specification specification;
    const Items items;
    const Condensation condensation;
    Steering steering;
    Refusals refusals;
    std::vector<ScriptedTest> tests;

private:
    /// By transition and canonical JSON.
    std::map<std::pair<std::string, std::string>, LabelId> own_labels_;
};

} // namespace tinct
