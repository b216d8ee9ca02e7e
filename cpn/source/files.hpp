#pragma once

#include "cpn/source/span.hpp"

#include <filesystem>

namespace tinct {

constexpr std::size_t max_net_mebibytes = 256;
/// Spans hold 32-bit offsets.
constexpr std::size_t max_suite_mebibytes = 2000;

/// The bytes of a file. A failure is reported at `asked_at`, or else against the file itself.
std::string read_bytes(const std::filesystem::path& path, const Span& asked_at = {},
                       std::size_t most_mebibytes = max_net_mebibytes);

/// A text file as UTF-8, whether it was saved as UTF-8, UTF-16 or Latin-1.
SourcePointer read_source(const std::filesystem::path& path, const Span& asked_at = {},
                          std::size_t most_mebibytes = max_net_mebibytes);

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

} // namespace tinct
