#pragma once

#include "cpn/source/span.hpp"

namespace tinct {

/// Cells without their quotes and outer blanks. Rows may differ in length.
using CsvRows = std::vector<std::vector<Name>>;

/// The separator is the one that a line "sep=" names, or else the most frequent of tab, ';' and
/// ','.
CsvRows read_csv(const SourcePointer& source);

} // namespace tinct
