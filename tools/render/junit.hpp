#pragma once

#include "cpn/source/atomic_file.hpp"
#include "tools/render/test_report.hpp"

namespace tinct {

void write_junit(const RunReport& report, const std::string& net_file, const ReplayCommand& replay,
                 bool is_partial, AtomicFile& file);

} // namespace tinct
