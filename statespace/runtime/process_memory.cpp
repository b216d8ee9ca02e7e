#include "statespace/runtime/process_memory.hpp"

#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <limits>
#include <string>

namespace tinct {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

std::uint64_t page_bytes() {
    return static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

std::uint64_t machine_memory() {
    std::ifstream figures("/proc/meminfo");
    for (std::string word; figures >> word;) {
        std::uint64_t kibibytes = 0;
        if (word == "MemAvailable:" && figures >> kibibytes) {
            return kibibytes * 1024 + resident_memory();
        }
    }
    return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * page_bytes();
}

/// The least limit of a group and the groups above it. A file says "max" for none.
std::uint64_t group_limit(const fs::path& root, fs::path group, const char* file_name) {
    std::uint64_t least = unlimited;
    for (group = group.relative_path();; group = group.parent_path()) {
        std::uint64_t limit = 0;
        if (std::ifstream(root / group / file_name) >> limit) {
            least = std::min(least, limit);
        }
        if (group.empty()) {
            return least;
        }
    }
}

std::uint64_t resource_limit(int resource) {
    rlimit limit{};
    return getrlimit(resource, &limit) == 0 ? limit.rlim_cur : unlimited;
}

} // namespace

std::uint64_t resident_memory() {
    std::uint64_t mapped_pages = 0;
    std::uint64_t resident_pages = 0;
    std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
    return resident_pages * page_bytes();
}

void release_free_memory() {
    malloc_trim(0);
}

// A line is "number:controllers:path", and the path may hold further colons. Version 2 names no
// controllers, and version 1 has commas between them.
std::uint64_t control_group_memory(std::istream& groups, const fs::path& root) {
    std::uint64_t least = unlimited;
    std::string number;
    std::string controllers;
    std::string group;
    while (std::getline(groups, number, ':') && std::getline(groups, controllers, ':') &&
           std::getline(groups, group)) {
        if (controllers.empty()) {
            least = std::min(least, group_limit(root, group, "memory.max"));
        } else if (("," + controllers + ",").find(",memory,") != std::string::npos) {
            least = std::min(least, group_limit(root / "memory", group, "memory.limit_in_bytes"));
        }
    }
    return least;
}

std::uint64_t obtainable_memory() {
    std::ifstream groups("/proc/self/cgroup");
    return std::min({machine_memory(), control_group_memory(groups, "/sys/fs/cgroup"),
                     resource_limit(RLIMIT_DATA), resource_limit(RLIMIT_AS)});
}

} // namespace tinct
