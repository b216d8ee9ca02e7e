#pragma once

// Drops the bytes of some words that equal those of a baseline. The result has a flag bit for each
// word that differs. Then, for each of those, it has a mask of the bytes that differ, and those
// bytes, exclusive-ored with the baseline.

#include <cstdint>
#include <span>

namespace tinct {

struct Squeezer {
    /// Returns the end of the result. May overwrite up to nine bytes after it.
    unsigned char* (*squeeze)(std::span<const std::uint64_t> words, const std::uint64_t* baseline,
                              unsigned char* out);
    /// This and `skip` return the end of the input.
    const unsigned char* (*unsqueeze)(const unsigned char* in, const std::uint64_t* baseline,
                                      std::span<std::uint64_t> words);
    const unsigned char* (*skip)(const unsigned char* in, std::size_t word_count);
};

const Squeezer& portable_squeezer();
/// For this processor. It gives the same bytes.
const Squeezer& fastest_squeezer();

} // namespace tinct
