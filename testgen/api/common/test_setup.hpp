#pragma once

#include "testgen/api/common/suite_plan.hpp"
#include "testgen/api/common/test_choice.hpp"
#include "testgen/execute/runner/test_model.hpp"

#include <deque>

namespace tinct {

constexpr std::size_t usual_refusals = 32;

/// A suite set against its net, for those who judge a system or a mutant by it.
struct TestSetup {
    NetInput input;
    SuiteInput suite;
    SearchOptions search = {};
    /// Without criteria, each part is measured by its own.
    SuiteChoices choices = {};
    /// Further to the net's own. Each is what follows the word `observe`, or `system`, in a net.
    std::vector<std::string> observations = {};
    std::vector<std::string> system_events = {};
    /// If negative steps are wanted, the most in one marking.
    std::optional<std::size_t> most_refusals = {};
    /// Whether the whole state space is worth a search even for a suite that was made without it.
    bool needs_graph = false;
    /// In seconds, in place of those of the net's `time unit`.
    std::optional<double> time_unit = {};
    std::optional<double> time_tolerance = {};
};

/// The net with the further observations, events of the system and scale of time.
Net tested_net(const TestSetup& setup);

/// Refuses a net in which a real system may choose among more outcomes than the net can list.
void require_told_draws(const PreparedNet& net);

/// Warns if tests on that net cannot see the state of the system.
void warn_if_blind(const TestSetup& setup, const Net& net);

/// Without the part's tests.
void add_test_model(std::deque<TestModel>& test_models, const TestSetup& setup, const Net& net,
                    const SuitePart& part, Context& context);
/// One for each part that has tests.
std::deque<TestModel> test_models_of(const TestSetup& setup, const Net& net, Context& context);
/// The same with the negative steps written in. There is at least one.
std::deque<TestModel> fixed_test_models_of(const TestSetup& setup, const Net& net,
                                           Context& context);

} // namespace tinct
