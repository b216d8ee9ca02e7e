#include "cpn/source/files.hpp"

#include "cpn/source/diagnostic.hpp"
#include "cpn/source/encoding.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

namespace tinct {
namespace {

namespace fs = std::filesystem;

/// Spans hold 32-bit offsets.
constexpr std::size_t max_file_bytes = std::size_t{1} << 31U;

std::string last_failure() {
    return std::generic_category().message(errno);
}

[[noreturn]] void refuse(const fs::path& path, const Span& asked_at, const std::string& cause) {
    if (asked_at.source) {
        throw InputError(asked_at, fmt::format("cannot read '{}': {}", path.string(), cause));
    }
    throw InputError(whole(path.string()), "cannot read the file: " + cause);
}

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};

} // namespace

std::string read_bytes(const fs::path& path, const Span& asked_at) {
    const std::unique_ptr<std::FILE, FileCloser> file(std::fopen(path.c_str(), "rb"));
    if (!file) {
        refuse(path, asked_at, last_failure());
    }
    std::string bytes;
    std::array<char, 65536> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
        if (bytes.size() + count > max_file_bytes) {
            refuse(path, asked_at, "it is larger than 2 GiB");
        }
        bytes.append(block.data(), count);
    }
    if (std::ferror(file.get()) != 0) {
        refuse(path, asked_at, last_failure());
    }
    return bytes;
}

SourcePointer read_source(const fs::path& path, const Span& asked_at) {
    return make_source(path.string(), to_utf8(read_bytes(path, asked_at)));
}

AtomicFile::AtomicFile(fs::path target) : shown_name_(target), target_(std::move(target)) {
    std::error_code ignored;
    const fs::file_status existing = fs::status(target_, ignored);
    if (fs::is_regular_file(existing)) {
        target_ = fs::canonical(target_); // Write through a symbolic link, not over it.
    }
    if (fs::is_regular_file(existing) || !fs::exists(existing)) {
        temporary_ = fmt::format("{}.{}.tmp", target_.string(), getpid());
    }
    file_ = std::fopen(temporary_.empty() ? target_.c_str() : temporary_.c_str(), "wb");
    if (file_ == nullptr) {
        fail();
    }
    if (fs::is_regular_file(existing)) {
        fs::permissions(temporary_, existing.permissions(), ignored);
    }
}

AtomicFile::~AtomicFile() {
    if (file_ != nullptr) {
        std::fclose(file_);
    }
    if (!temporary_.empty()) {
        std::remove(temporary_.c_str());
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
    if (temporary_.empty()) {
        return;
    }
    if (fsync(fileno(file_)) != 0 || std::rename(temporary_.c_str(), target_.c_str()) != 0) {
        fail();
    }
    temporary_.clear();
}

void AtomicFile::fail() const {
    const std::string cause = last_failure();
    throw InputError(whole(shown_name_.string()), "cannot write the file: " + cause);
}

} // namespace tinct
