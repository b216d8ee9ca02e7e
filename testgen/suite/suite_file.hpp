#pragma once

#include "testgen/suite/suite.hpp"

#include <filesystem>

namespace tinct {

/// Replaces the file atomically.
void write_suite(const Suite& suite, const std::filesystem::path& path);

/// Checks the shape of the file and every position in it, but nothing against a net.
Suite read_suite(const std::filesystem::path& path);

/// The text as a JSON string. Bytes that are not UTF-8 are replaced.
std::string json_string(std::string_view text);

} // namespace tinct
