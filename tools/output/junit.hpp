#pragma once

#include "cpn/source/atomic_file.hpp"
#include "testgen/runner/runner.hpp"
#include "tools/arguments.hpp"

namespace tinct {

void write_junit(const RunReport& report, const Arguments& arguments, bool is_partial,
                 AtomicFile& file);

} // namespace tinct
