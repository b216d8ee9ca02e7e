#pragma once

// Writing tests and traces in a named format.

#include "testgen/api/common/outputs.hpp"
#include "testgen/suite/export/sequence_diagram.hpp"

namespace tinct {

/// As "markdown" or "csv".
void save_step_list(const Suite& suite, const std::string& format, const std::string& output);

/// The same, and in any other format as JSON.
void write_suite_as(const Suite& suite, const std::string& format, const std::string& file);

bool is_diagram_format(const std::string& format);
/// Warns if it is too long for Mermaid.
void save_diagram(const SequenceDiagram& diagram, const std::string& format,
                  const std::string& output, bool is_partial, const Outputs& outputs);

} // namespace tinct
