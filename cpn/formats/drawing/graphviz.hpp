#pragma once

#include <string>

namespace tinct {

/// Runs Graphviz's `dot` with these options, such as "-Tsvg", and returns what it writes.
///
/// It is a program and not a library here, so that commands which draw nothing need not load it.
std::string run_graphviz(const std::string& graph, const std::string& options);

} // namespace tinct
