#include "testgen/suite/partial_files.hpp"

#include "cpn/source/atomic_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>

namespace tinct {
namespace {

constexpr std::size_t bytes_searched_for_marks = 8192;

/// Ours, and what state graphs and comparisons say in their own formats.
constexpr auto partial_marks = std::to_array<std::string_view>({
    partial_mark::json,
    partial_mark::xml,
    partial_mark::mermaid,
    partial_mark::plantuml,
    "\nPARTIAL: the search ",
    "\n \"complete\": false,\n \"events\": [",
    "\n  label=\"PARTIAL: ",
    "\n  <data key=\"complete\">false<",
    "\nsearch,all,complete,false\r\n",
});

/// A suite has this key too, further down, where it may only mean that a budget was spent.
constexpr std::string_view partial_comparison = "{\n  \"complete\": false,";

std::string bytes_at(const std::filesystem::path& file, std::uintmax_t offset) {
    std::string bytes(bytes_searched_for_marks, '\0');
    std::ifstream stream(file, std::ios::binary);
    stream.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes));
    bytes.resize(static_cast<std::size_t>(stream.gcount()));
    return bytes;
}

bool may_hold_complete_result(const std::filesystem::path& file) {
    std::error_code no_regular_file;
    const std::uintmax_t size = std::filesystem::file_size(file, no_regular_file);
    if (no_regular_file || size == 0 || descriptor_named_by(file)) {
        return false;
    }
    const std::string ends =
        bytes_at(file, 0) +
        bytes_at(file, size - std::min<std::uintmax_t>(size, bytes_searched_for_marks));
    const auto is_there = [&](std::string_view mark) {
        return ends.find(mark) != std::string::npos;
    };
    return !ends.starts_with(partial_comparison) && std::ranges::none_of(partial_marks, is_there);
}

} // namespace

std::string opening_of(const std::filesystem::path& file) {
    std::error_code absent;
    return std::filesystem::is_regular_file(file, absent) ? bytes_at(file, 0) : "";
}

std::filesystem::path
file_for_partial_result(const std::filesystem::path& file,
                        const std::function<bool(const std::filesystem::path&)>& is_taken) {
    if (!may_hold_complete_result(file)) {
        return file;
    }
    for (int number = 1;; ++number) {
        std::filesystem::path beside = file;
        beside.replace_filename(fmt::format("{}.partial{}{}", file.stem().string(),
                                            number == 1 ? "" : fmt::format("-{}", number),
                                            file.extension().string()));
        if (!may_hold_complete_result(beside) && !is_taken(beside)) {
            return beside;
        }
    }
}

} // namespace tinct
