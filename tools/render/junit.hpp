#pragma once

#include "cpn/source/atomic_file.hpp"
#include "testgen/execute/runner/test_run.hpp"
#include "tools/cli/arguments.hpp"

namespace tinct {

void write_junit(const RunReport& report, const Arguments& arguments, bool is_partial,
                 AtomicFile& file);

} // namespace tinct
