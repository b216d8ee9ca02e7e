#pragma once

#include "testgen/conformance/refusals.hpp"
#include "testgen/conformance/specified_net.hpp"
#include "testgen/criteria/built_in.hpp"
#include "testgen/criteria/gaps.hpp"
#include "testgen/execute/runner/steering.hpp"
#include "testgen/execute/runner/suite_walks.hpp"

namespace tinct {

/// A test, ready to run.
struct ScriptedTest {
    std::string name;
    Script script;
    /// Whether it is steered to an end when the system leaves its way.
    bool runs_to_end = false;
};

/// The tests for one variant of a net, with all that is needed to judge them.
struct TestModel {
    /// It knows the labels that the part's steps refuse, wherever they occur. Each state gets up to
    /// `most_refusals` further negative steps.
    TestModel(Target test_target, StateGraph state_graph, const SuitePart& part,
              std::size_t most_refusals, Context& context);

    /// Returns how many refused steps it has left out, as they ask for events of the system's own.
    std::size_t add_tests(const SuitePart& part, const std::string& file);

    /// It must not outlast this.
    SpecifiedNet specified() const;
    /// Writes the negative steps into the tests, for those who play them without a runner.
    void fix_negative_steps();
    /// Those of the tests as they are written, whatever a system makes of them.
    Gaps gaps() const;

    const Target target;
    const StateGraph graph;
    Specification specification;
    const Items items;
    const Condensation condensation;
    Steering steering;
    Refusals refusals;
    std::vector<ScriptedTest> tests;
};

} // namespace tinct
