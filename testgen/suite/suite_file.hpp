#pragma once

#include "testgen/suite/suite.hpp"

#include "cpn/text/json_writer.hpp"
#include <filesystem>

namespace tinct {

/// How a suite's file names its net, so that the two can move together.
std::string net_as_seen_from(const std::filesystem::path& suite, const std::filesystem::path& net);

/// Replaces the file atomically.
void write_suite(const Suite& suite, const std::filesystem::path& path);

/// Checks the shape of the file and every position in it, but nothing against a net.
Suite read_suite(const std::filesystem::path& path);

void write_counts(JsonWriter& json, const std::vector<TokenCount>& counts);
void write_token(JsonWriter& json, const SuiteToken& token);

} // namespace tinct
