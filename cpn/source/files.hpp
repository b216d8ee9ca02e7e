#pragma once

#include "cpn/source/span.hpp"

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace tinct {

/// The bytes of a file. A failure is reported at `asked_at`, or else against the file itself.
std::string read_bytes(const std::filesystem::path& path, const Span& asked_at = {});

/// A text file as UTF-8, whether it was saved as UTF-8, UTF-16 or Latin-1.
SourcePointer read_source(const std::filesystem::path& path, const Span& asked_at = {});

/// Writes beside the target and renames on `commit`, so that the target is always either the old
/// file or the whole new one.
class AtomicFile {
public:
    explicit AtomicFile(std::filesystem::path target);
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    ~AtomicFile();

    void write(std::string_view text);
    void commit();

private:
    [[noreturn]] void fail() const;

    std::filesystem::path shown_name_;
    std::filesystem::path target_;
    /// Empty when the target is a device or a pipe, which is written in place.
    std::filesystem::path temporary_;
    std::FILE* file_ = nullptr;
};

} // namespace tinct
