#pragma once

// The words of the text format. None is reserved: each is an ordinary name wherever it cannot start
// a statement or a clause, so any name from another tool's net can be written.

#include <algorithm>
#include <array>
#include <span>
#include <string_view>
#include <vector>

namespace tinct {

inline constexpr auto statement_words = std::to_array<std::string_view>(
    {"param",   "colset", "var",     "place",    "port",    "transition", "module",   "instance",
     "final",   "goal",   "process", "property", "observe", "system",     "variant",  "level",
     "include", "import", "time",    "agent",    "machine", "channel",    "resource", "shared"});

inline constexpr auto clause_words = std::to_array<std::string_view>(
    {"out", "read", "inhibit", "reset", "label", "priority", "delay", "code"});

/// Before the name in a setting, where a value has that name too.
inline constexpr std::string_view place_prefix = "place:";

inline constexpr std::string_view assume_word = "assume";
inline constexpr std::string_view returns_word = "returns";
inline constexpr std::string_view tolerance_word = "+-";
inline constexpr std::string_view within_word = "within";

/// These would end an expression that an older net may hold. So each is a word only in a net that
/// has no such name of its own.
inline constexpr std::array yielding_words{assume_word, returns_word, tolerance_word, within_word};

/// Those of them that are words in one net.
struct FreeWords {
    std::vector<std::string_view> words = {};

    bool has(std::string_view word) const { return std::ranges::count(words, word) > 0; }

    /// The others, and those of the wanted words that are free.
    std::vector<std::string_view> with(std::span<const std::string_view> others,
                                       std::initializer_list<std::string_view> wanted) const {
        std::vector<std::string_view> all(others.begin(), others.end());
        std::ranges::copy_if(wanted, std::back_inserter(all),
                             [&](std::string_view word) { return has(word); });
        return all;
    }
};

/// In the order of `Arc::Kind`.
inline constexpr auto arc_words =
    std::to_array<std::string_view>({"in", "out", "read", "inhibit", "reset"});

inline constexpr auto process_words = std::to_array<std::string_view>({"until"});

/// `measure` is no statement word, since that would end an expression of an older net. Nor are
/// `weakly` and `strongly`.
inline constexpr auto measure_words = std::to_array<std::string_view>({"on"});

inline constexpr auto variant_words =
    std::to_array<std::string_view>({"without", "including", "adds"});

} // namespace tinct
