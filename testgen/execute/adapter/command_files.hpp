#pragma once

#include <string>
#include <vector>

namespace tinct {

/// The paths that a command may read: its program, found as a shell would, and whatever among its
/// arguments could name a file. They need not exist.
std::vector<std::string> files_named_by(const std::vector<std::string>& command);

} // namespace tinct
