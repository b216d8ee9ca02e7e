#include "cpn/source/atomic_file.hpp"

#include "cpn/source/diagnostic.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <system_error>

namespace tinct {
namespace {

namespace fs = std::filesystem;

constexpr mode_t usual_permissions = 0666;
/// The only way to give a nameless file a name without privileges.
constexpr const char* own_descriptors = "/proc/self/fd";

} // namespace

AtomicFile::AtomicFile(fs::path target) : shown_name_(target), target_(std::move(target)) {
    std::error_code ignored;
    const fs::file_status existing = fs::status(target_, ignored);
    const bool replaces = fs::is_regular_file(existing);
    const bool is_new = existing.type() == fs::file_type::not_found;
    // Write through a symbolic link, not over it. One that loops is neither of the two.
    while ((replaces || is_new) && fs::is_symlink(target_, ignored)) {
        target_ = target_.parent_path() / fs::read_symlink(target_);
    }
    if (replaces && access(target_.c_str(), W_OK) != 0) {
        fail();
    }
    const int descriptor =
        replaces || is_new ? open_draft() : open(target_.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor < 0) {
        fail();
    }
    if (replaces) {
        fchmod(descriptor, static_cast<mode_t>(existing.permissions()));
    }
    file_ = fdopen(descriptor, "wb");
    if (file_ == nullptr) {
        close(descriptor);
        fail();
    }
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
