#pragma once

#include "tools/cli/job.hpp"

namespace tinct {

ExitStatus run_check(const Arguments& arguments, Console& console, Context& context);
ExitStatus run_explore(const Arguments& arguments, Console& console, Context& context);
ExitStatus run_deadlocks(const Arguments& arguments, Console& console, Context& context);
ExitStatus run_verify(const Arguments& arguments, Console& console, Context& context);
ExitStatus run_simulate(const Arguments& arguments, Console& console, Context& context);
ExitStatus run_generate(const Arguments& arguments, Console& console, Context& context);
ExitStatus run_convert(const Arguments& arguments, Console& console, Context& context);
ExitStatus run_coverage(const Arguments& arguments, Console& console, Context& context);
ExitStatus run_compare(const Arguments& arguments, Console& console, Context& context);
ExitStatus run_waits(const Arguments& arguments, Console& console, Context& context);
ExitStatus run_play(const Arguments& arguments, Console& console, Context& context);
ExitStatus run_run(const Arguments& arguments, Console& console, Context& context);
ExitStatus run_mutate(const Arguments& arguments, Console& console, Context& context);
ExitStatus run_report(const Arguments& arguments, Console& console, Context& context);
ExitStatus run_export(const Arguments& arguments, Console& console, Context& context);

} // namespace tinct
