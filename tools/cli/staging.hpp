#pragma once

// What `run`, `mutate` and the exported tests share: a suite set against its net.

#include "testgen/execute/runner/test_model.hpp"
#include "tools/cli/job.hpp"

#include <deque>

namespace tinct {

/// The job's net with what `--observe` and `--system` add.
Net tested_net(const Job& job);

/// Without the part's tests.
void add_test_model(std::deque<TestModel>& test_models, Job& job, const Net& net,
                    const SuitePart& part);
/// One for each part that has tests.
std::deque<TestModel> test_models_of(Job& job, const Net& net, const Suite& suite);
/// The same with the negative steps written in. There is at least one.
std::deque<TestModel> fixed_test_models_of(Job& job, const Net& net, const Suite& suite);

/// Says so if tests on this net cannot see the state of the system.
void warn_if_blind(const Net& net, Console& console);

} // namespace tinct
