#pragma once

#include "cpn/formats/agents/csv.hpp"

namespace tinct {

/// What the cells under a heading hold.
enum class Heading { None, Agent, Task, Path, Machines, Time, Remark, Unknown };

/// A machine requirement table with a row for each path, whichever way it was written.
struct UprightTable {
    /// The heading "Agent".
    Span corner;
    /// By column. A blank heading continues that of the machines before it, and none is unknown.
    std::vector<Heading> headings;
    CsvRows rows;
};

UprightTable upright_table(const SourcePointer& source);

} // namespace tinct
