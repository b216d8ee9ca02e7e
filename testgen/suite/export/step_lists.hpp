#pragma once

// A suite for people and for spreadsheets. Neither needs the net.

#include "cpn/source/atomic_file.hpp"
#include "testgen/suite/suite.hpp"

namespace tinct {

void write_markdown(const Suite& suite, AtomicFile& file);

/// One row for each step, and one with step 0 for each initial marking.
void write_csv(const Suite& suite, AtomicFile& file);

} // namespace tinct
