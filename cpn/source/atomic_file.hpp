#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <string_view>

namespace tinct {

/// The number of the open file that a path such as /dev/stdout or /dev/fd/3 stands for.
std::optional<int> descriptor_named_by(const std::filesystem::path& path);

/// Where the path's symbolic links lead, even if no file is there yet.
std::filesystem::path link_target(std::filesystem::path path);

/// Whether it is a descriptor, a device or a pipe, from which nothing can be taken back.
bool is_written_in_place(const std::filesystem::path& path);

/// Writes beside the target and renames on `commit`, so that the target is always either the old
/// file or the whole new one. Where the file system allows it, the draft has no name until then,
/// and not even a killed process leaves one behind.
///
/// A descriptor is written through, so the text follows whatever its file already holds.
class AtomicFile {
public:
    explicit AtomicFile(std::filesystem::path target);
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    ~AtomicFile();

    void write(std::string_view text);
    void commit();

private:
    enum class Draft {
        /// The target is a descriptor, a device or a pipe, which is written in place.
        None,
        Nameless,
        Named
    };

    int open_target();
    int open_draft();
    void name_draft();
    [[noreturn]] void fail() const;

    std::filesystem::path shown_name_;
    std::filesystem::path target_;
    std::filesystem::path draft_name_;
    Draft draft_ = Draft::None;
    std::FILE* file_ = nullptr;
};

} // namespace tinct
