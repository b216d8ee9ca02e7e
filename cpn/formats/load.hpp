#pragma once

#include "cpn/net/net.hpp"

#include <filesystem>

namespace tinct {

/// Reads a net in the format that its root element names, if it is XML, or else its extension.
Net load_net(const std::filesystem::path& path);

/// Adds the net of a CPN Tools or PNML file. A file that cannot be opened is reported
/// at `asked_at`.
void add_foreign_net(const std::filesystem::path& path, const Span& asked_at, Net& net);

/// Whether it is a machine requirement table or a PlantUML file, by its extension.
bool holds_agents(const std::filesystem::path& path);
/// Whether `load_net` knows the extension, or the file exists and holds a net in XML.
bool is_net_file(const std::filesystem::path& path);

} // namespace tinct
