#pragma once

#include "cpn/net/net.hpp"

namespace tinct {

/// The version of the text format that this release writes, and the latest that it reads.
constexpr std::int64_t tinct_format_version = 1;

/// Reads a net in the text format, with the files that it includes. Throws every syntax error.
Net read_tinct(const SourcePointer& source);

} // namespace tinct
