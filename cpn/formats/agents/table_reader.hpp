#pragma once

#include "cpn/source/diagnostic.hpp"

namespace tinct {

/// Turns a machine requirement table in CSV into resources and agents in the text format. The
/// table has a row or a column for each path.
SourcePointer translate_table(const SourcePointer& source, std::vector<Diagnostic>& warnings);

} // namespace tinct
