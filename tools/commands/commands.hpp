#pragma once

#include "tools/job.hpp"

namespace tinct {

ExitStatus run_check(const Arguments& arguments, Console& console);
ExitStatus run_explore(const Arguments& arguments, Console& console);
ExitStatus run_deadlocks(const Arguments& arguments, Console& console);
ExitStatus run_verify(const Arguments& arguments, Console& console);
ExitStatus run_simulate(const Arguments& arguments, Console& console);
ExitStatus run_generate(const Arguments& arguments, Console& console);
ExitStatus run_convert(const Arguments& arguments, Console& console);
ExitStatus run_coverage(const Arguments& arguments, Console& console);
ExitStatus run_compare(const Arguments& arguments, Console& console);
ExitStatus run_waits(const Arguments& arguments, Console& console);
ExitStatus run_play(const Arguments& arguments, Console& console);
ExitStatus run_run(const Arguments& arguments, Console& console);
ExitStatus run_mutate(const Arguments& arguments, Console& console);
ExitStatus run_report(const Arguments& arguments, Console& console);
ExitStatus run_export(const Arguments& arguments, Console& console);

// What `export` hands on.
ExitStatus export_graph(const Arguments& arguments, Console& console);
ExitStatus export_harness(const Arguments& arguments, Console& console);

} // namespace tinct
