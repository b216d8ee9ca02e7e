#include "cpn/source/files.hpp"

#include "cpn/source/checkpoint.hpp"
#include "cpn/source/diagnostic.hpp"
#include "cpn/source/encoding.hpp"
#include "cpn/source/letter_case.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <system_error>

namespace tinct {
namespace {

namespace fs = std::filesystem;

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

std::string read_bytes(const fs::path& path, const Span& asked_at, std::size_t most_mebibytes) {
    const std::unique_ptr<std::FILE, FileCloser> file(std::fopen(path.c_str(), "rb"));
    if (!file) {
        refuse(path, asked_at, last_failure());
    }
    const auto check_size = [&](std::uintmax_t size) {
        if (size > most_mebibytes << 20U) {
            refuse(path, asked_at, fmt::format("it is larger than {} MiB", most_mebibytes));
        }
    };
    std::error_code has_no_size; // As a pipe has none, which is measured as it is read.
    const std::uintmax_t size = fs::file_size(path, has_no_size);
    check_size(has_no_size ? 0 : size);
    std::string bytes;
    std::array<char, 65536> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
        checkpoint();
        check_size(bytes.size() + count);
        bytes.append(block.data(), count);
    }
    if (std::ferror(file.get()) != 0) {
        refuse(path, asked_at, last_failure());
    }
    return bytes;
}

SourcePointer read_source(const fs::path& path, const Span& asked_at, std::size_t most_mebibytes) {
    std::string text = to_utf8(read_bytes(path, asked_at, most_mebibytes));
    if (text.find('\0') != std::string::npos) {
        refuse(path, asked_at,
               "it is not text in UTF-8, in Latin-1 or in UTF-16 with a byte-order mark; save it "
               "as UTF-8");
    }
    return make_source(path.string(), std::move(text));
}

std::string extension_of(const std::filesystem::path& path) {
    return in_lower_case(path.extension().string());
}

} // namespace tinct
