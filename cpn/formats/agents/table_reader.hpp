#pragma once

#include "cpn/source/span.hpp"

namespace tinct {

/// Turns a machine requirement table in CSV into resources and agents in the text format. The
/// table has a row or a column for each path.
SourcePointer translate_table(const SourcePointer& source);

} // namespace tinct
