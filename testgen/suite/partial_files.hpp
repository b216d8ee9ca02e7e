#pragma once

// A result that a limit or an interrupt has cut short never replaces a complete one. So its file
// says near its start or its end that it is partial, and any other file is taken to be complete.

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace tinct {

/// Each begins a line, which no name from a net can do.
namespace partial_mark {
/// A member of the outermost object.
constexpr std::string_view json = "\n \"partial\": true,";
constexpr std::string_view markdown = "\nPARTIAL: the search was cut short.\n";
/// Also for HTML and SVG.
constexpr std::string_view xml = "\n<!-- PARTIAL: the work was cut short. -->";
constexpr std::string_view mermaid = "\n%% PARTIAL: the search was cut short.";
constexpr std::string_view plantuml = "\n' PARTIAL: the search was cut short.";
} // namespace partial_mark

/// The first few thousand bytes of a regular file. Nothing for any other.
std::string opening_of(const std::filesystem::path& file);

/// The file itself if nothing complete would be lost there. Otherwise "suite.json" gives
/// "suite.partial.json", or "suite.partial-2.json" if that must stay too or `is_taken`.
std::filesystem::path
file_for_partial_result(const std::filesystem::path& file,
                        const std::function<bool(const std::filesystem::path&)>& is_taken);

} // namespace tinct
