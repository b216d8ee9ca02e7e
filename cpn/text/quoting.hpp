#pragma once

// Text from a net stays text in every format.

#include <string>
#include <vector>

namespace tinct {

/// One line of CSV. A cell that a spreadsheet would take for a formula gets a leading apostrophe.
std::string csv_row(const std::vector<std::string>& cells);

/// For running text, a heading or a table's cell.
std::string markdown_text(std::string_view text);
/// A code span, for use outside tables.
std::string markdown_code(std::string_view text);

/// For content and for attributes.
std::string xml_text(std::string_view text);

/// With its quotes. Each line is set flush left.
std::string dot_string(std::string_view text);

/// Without its quotes. What Aldebaran cannot hold is written as in a URL, such as %22.
std::string aldebaran_label(std::string_view text);

std::string mermaid_quoted(std::string_view text);
std::string plantuml_quoted(std::string_view text);

} // namespace tinct
