#pragma once

#include "cpn/net/net.hpp"

#include <filesystem>

namespace tinct {

/// Reads a net in the format that its extension names.
Net load_net(const std::filesystem::path& path);

/// Adds the contents of a .cpn or .pnml file to the net. A file that cannot be opened is reported
/// at `asked_at`.
void add_foreign_net(const std::filesystem::path& path, const Span& asked_at, Net& net);

/// Whether it is a machine requirement table or a PlantUML file, by its extension.
bool holds_agents(const std::filesystem::path& path);
/// Whether `load_net` knows the extension.
bool is_net_file(const std::filesystem::path& path);

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

} // namespace tinct
