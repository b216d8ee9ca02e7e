#pragma once

#include "cpn/net/net.hpp"

#include <filesystem>

namespace tinct {

/// Reads a net in the format that its extension names.
Net load_net(const std::filesystem::path& path);

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

} // namespace tinct
