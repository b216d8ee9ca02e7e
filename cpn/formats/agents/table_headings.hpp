#pragma once

#include "cpn/formats/agents/csv.hpp"
#include "cpn/source/diagnostic.hpp"

#include <optional>

namespace tinct {

/// What the cells under a heading hold.
enum class Heading {
    None,
    Agent,
    Task,
    Path,
    Machines,
    /// A blank heading where the machines may go on.
    MoreMachines,
    Time,
    Remark,
    /// Such as "Owner".
    Ignored,
    /// Such as "Priority" or "Time (min)", which would matter but are not supported.
    Unclear,
};

/// A machine requirement table with a row for each path, whichever way it was written.
struct UprightTable {
    /// The heading "Agent".
    Span corner;
    /// By column. The last is for all columns beyond the headings, and none is unclear.
    std::vector<Heading> headings = {};
    CsvRows rows = {};
    /// The file has a column for each path, and this many rows above the heading "Agent".
    std::optional<std::size_t> rows_above = {};

    /// Such as "column 4 (D)", or "row 4" if the file is written the other way.
    std::string name_of_column(std::size_t column) const;
};

/// A heading that means nothing here is ignored with a note, unless it seems to matter.
UprightTable upright_table(const SourcePointer& source, std::vector<Diagnostic>& warnings);

} // namespace tinct
