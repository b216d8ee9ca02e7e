#include "cpn/source/atomic_file.hpp"

#include "cpn/source/checkpoint.hpp"
#include "cpn/source/diagnostic.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <random>
#include <system_error>

namespace tinct {
namespace {

namespace fs = std::filesystem;

constexpr mode_t usual_permissions = 0666;
/// The only way to give a nameless file a name without privileges.
constexpr const char* own_descriptors = "/proc/self/fd";

/// As in Linux.
constexpr int most_links = 40;

bool is_folder_of_descriptors(const fs::path& folder) {
    std::error_code ignored;
    return folder == "/dev/fd" || fs::equivalent(folder, own_descriptors, ignored) ||
           fs::equivalent(folder, "/proc/thread-self/fd", ignored);
}

std::optional<int> descriptor_at(const fs::path& path) {
    const std::string name = path.filename().string();
    int number = 0;
    const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
    const bool is_number = error == std::errc() && end == name.data() + name.size();
    return is_number && is_folder_of_descriptors(path.parent_path()) ? std::optional(number)
                                                                     : std::nullopt;
}

/// Opening the descriptor's file anew would begin at its start.
int duplicate_for_writing(int descriptor) {
    if ((fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY) {
        errno = EBADF;
        return -1;
    }
    return fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
}

} // namespace

std::optional<int> descriptor_named_by(const fs::path& path) {
    return descriptor_at(link_target(path));
}

fs::path link_target(fs::path path) {
    std::error_code ignored;
    for (int links = 0; links < most_links; ++links) {
        if (descriptor_at(path) || !fs::is_symlink(path, ignored)) {
            break;
        }
        path = path.parent_path() / fs::read_symlink(path, ignored);
    }
    return path;
}

bool is_written_in_place(const fs::path& path) {
    std::error_code ignored;
    return descriptor_named_by(path) || fs::is_other(path, ignored);
}

// It writes through a symbolic link, and not over it.
AtomicFile::AtomicFile(fs::path target)
    : shown_name_(target), target_(link_target(std::move(target))) {
    const int descriptor = open_target();
    if (descriptor < 0) {
        fail();
    }
    file_ = fdopen(descriptor, "wb");
    if (file_ == nullptr) {
        close(descriptor);
        fail();
    }
}

int AtomicFile::open_target() {
    if (const std::optional<int> descriptor = descriptor_at(target_)) {
        return duplicate_for_writing(*descriptor);
    }
    std::error_code ignored;
    const fs::file_status existing = fs::status(shown_name_, ignored);
    if (existing.type() == fs::file_type::not_found) {
        return open_draft();
    }
    if (!fs::is_regular_file(existing)) {
        return open(shown_name_.c_str(), O_WRONLY | O_CLOEXEC);
    }
    const int draft = access(target_.c_str(), W_OK) == 0 ? open_draft() : -1;
    if (draft >= 0) {
        fchmod(draft, static_cast<mode_t>(existing.permissions()));
    }
    return draft;
}

int AtomicFile::open_draft() {
    const fs::path folder = target_.has_parent_path() ? target_.parent_path() : ".";
    draft_name_ = folder / fmt::format(".tinct-{}-{:08x}.tmp", getpid(), std::random_device()());
    if (access(own_descriptors, X_OK) == 0) {
        const int nameless =
            open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, usual_permissions);
        if (nameless >= 0) {
            draft_ = Draft::Nameless;
            return nameless;
        }
    }
    const int named =
        open(draft_name_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, usual_permissions);
    draft_ = named >= 0 ? Draft::Named : Draft::None;
    return named;
}

AtomicFile::~AtomicFile() {
    if (file_ != nullptr) {
        std::fclose(file_);
    }
    if (draft_ == Draft::Named) {
        std::remove(draft_name_.c_str());
    }
}

void AtomicFile::write(std::string_view text) {
    checkpoint();
    if (std::fwrite(text.data(), 1, text.size(), file_) != text.size()) {
        fail();
    }
}

void AtomicFile::commit() {
    if (std::fflush(file_) != 0) {
        fail();
    }
    if (draft_ == Draft::None) {
        return;
    }
    if (fsync(fileno(file_)) != 0) {
        fail();
    }
    if (draft_ == Draft::Nameless) {
        name_draft();
    }
    if (std::rename(draft_name_.c_str(), target_.c_str()) != 0) {
        fail();
    }
    draft_ = Draft::None;
}

void AtomicFile::name_draft() {
    const std::string link = fmt::format("{}/{}", own_descriptors, fileno(file_));
    if (linkat(AT_FDCWD, link.c_str(), AT_FDCWD, draft_name_.c_str(), AT_SYMLINK_FOLLOW) != 0) {
        fail();
    }
    draft_ = Draft::Named;
}

void AtomicFile::fail() const {
    const std::string cause = std::generic_category().message(errno);
    throw InputError(whole(shown_name_.string()), "cannot write the file: " + cause);
}

} // namespace tinct
