#pragma once

#include "cpn/source/span.hpp"

namespace tinct {

/// The lines of a PlantUML file without comments and outer blanks. None is empty, and one that
/// ends in a backslash is joined to the next.
std::vector<Span> plantuml_lines(const SourcePointer& source);

} // namespace tinct
