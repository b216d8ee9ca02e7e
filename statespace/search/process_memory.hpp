#pragma once

#include <cstdint>

namespace tinct {

/// The bytes of this process that are in physical memory.
std::uint64_t resident_memory();

/// The most that this process can come to use: the least of what the machine has free, what its
/// control groups allow, and its resource limits.
std::uint64_t obtainable_memory();

} // namespace tinct
