#pragma once

#include "cpn/net/net.hpp"

namespace tinct {

/// The version of the text format that this release writes, and the latest that it reads.
constexpr std::int64_t tinct_format_version = 1;

/// Reads a net in the text format, with the files that it includes. Throws every syntax error.
Net read_tinct(const SourcePointer& source);

/// Reads a machine requirement table or PlantUML state diagrams, as the extension says.
Net read_agent_file(const SourcePointer& source);

/// Adds statements that stand for themselves: no agents, and no other files.
void add_tinct_text(const SourcePointer& source, Net& net);

} // namespace tinct
