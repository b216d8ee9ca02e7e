#include "statespace/packed/byte_squeeze.hpp"

#include <bit>

namespace tinct {

using Byte = unsigned char;
using Word = std::uint64_t;

Byte* squeeze(std::span<const Word> words, const Word* baseline, Byte* out) {
    Byte* data = out + words.size();
    for (std::size_t index = 0; index < words.size(); ++index) {
        unsigned mask = 0;
        for (Word rest = words[index] ^ baseline[index]; rest != 0;) {
            const unsigned position = static_cast<unsigned>(std::countr_zero(rest)) / 8;
            mask |= 1U << position;
            *data++ = static_cast<Byte>(rest >> (8 * position));
            rest &= ~(Word{0xFF} << (8 * position));
        }
        out[index] = static_cast<Byte>(mask);
    }
    return data;
}

const Byte* unsqueeze(const Byte* in, const Word* baseline, std::span<Word> words) {
    const Byte* data = in + words.size();
    for (std::size_t index = 0; index < words.size(); ++index) {
        Word word = baseline[index];
        for (unsigned mask = in[index]; mask != 0; mask &= mask - 1) {
            word ^= Word{*data++} << (8 * std::countr_zero(mask));
        }
        words[index] = word;
    }
    return data;
}

const Byte* skip_squeezed(const Byte* in, std::size_t word_count) {
    const Byte* data = in + word_count;
    for (const Byte mask : std::span(in, word_count)) {
        data += std::popcount(mask);
    }
    return data;
}

} // namespace tinct
