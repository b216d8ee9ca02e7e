#pragma once

#include <cstdint>
#include <filesystem>
#include <istream>

namespace tinct {

/// The bytes of this process that are in physical memory.
std::uint64_t resident_memory();

/// Gives what the allocator holds in reserve back to the system.
void release_free_memory();

/// The least limit on memory of the groups, which are listed as in /proc/self/cgroup and mounted at
/// `root`. The largest number if they have none.
std::uint64_t control_group_memory(std::istream& groups, const std::filesystem::path& root);

/// The most that this process can come to use: the least of what the machine has free, what its
/// control groups allow, and its resource limits.
std::uint64_t obtainable_memory();

} // namespace tinct
