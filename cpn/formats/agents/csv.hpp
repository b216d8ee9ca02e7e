#pragma once

#include "cpn/source/span.hpp"

namespace tinct {

/// Cells without their quotes and outer blanks. A line break in one becomes a semicolon. Rows may
/// differ in length.
using CsvRows = std::vector<std::vector<Name>>;

/// The separator is the one that a line "sep=" names. Otherwise it is the most frequent of tab, ';'
/// and ',' in the first line that has the heading, which is given in lower case.
CsvRows read_csv(const SourcePointer& source, std::string_view heading);

} // namespace tinct
