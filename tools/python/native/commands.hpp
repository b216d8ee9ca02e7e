#pragma once

// Each command makes a request of the job's options, and puts the result into its outcome.

#include "testgen/api/common/suite_plan.hpp"
#include "tools/python/native/job.hpp"

namespace tinct::python {

void load_command(Job& job);
void check_command(Job& job);
void draw_command(Job& job);
void explore_command(Job& job);
void deadlocks_command(Job& job);
void verify_command(Job& job);

void generate_command(Job& job);
void compare_command(Job& job);
void coverage_command(Job& job);
void load_suite_command(Job& job);
void save_suite_command(Job& job);
void list_tests_command(Job& job);

void run_command(Job& job);

SuiteChoices suite_choices(const Job& job);

} // namespace tinct::python
