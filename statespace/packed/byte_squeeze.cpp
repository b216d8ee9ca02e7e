#include "statespace/packed/byte_squeeze.hpp"

#include <bit>
#include <cstring>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace tinct {
namespace {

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

#ifdef __x86_64__

// The same without branches, by BMI2's bit gathering and scattering.

constexpr Word low_bits = 0x0101010101010101;

[[gnu::target("bmi2,popcnt")]] Byte* squeeze_bmi2(std::span<const Word> words, const Word* baseline,
                                                  Byte* out) {
    constexpr Word lower_seven = 0x7F * low_bits;
    Byte* data = out + words.size();
    for (std::size_t index = 0; index < words.size(); ++index) {
        const Word difference = words[index] ^ baseline[index];
        const Word differs =
            ((((difference & lower_seven) + lower_seven) | difference) >> 7U) & low_bits;
        const Word bytes = _pext_u64(difference, differs * 0xFF);
        std::memcpy(data, &bytes, sizeof bytes);
        data += _mm_popcnt_u64(differs);
        out[index] = static_cast<Byte>(_pext_u64(differs, low_bits));
    }
    return data;
}

[[gnu::target("bmi2,popcnt")]] const Byte* skip_bmi2(const Byte* in, std::size_t word_count) {
    const Byte* data = in + word_count;
    for (const Byte mask : std::span(in, word_count)) {
        data += _mm_popcnt_u32(mask);
    }
    return data;
}

#endif

} // namespace

const Squeezer& portable_squeezer() {
    static constexpr Squeezer portable{squeeze, unsqueeze, skip_squeezed};
    return portable;
}

const Squeezer& fastest_squeezer() {
#ifdef __x86_64__
    // AMD's first two Zen generations have BMI2, but emulate it slowly.
    if (__builtin_cpu_supports("bmi2") && !__builtin_cpu_is("amdfam17h") &&
        !__builtin_cpu_is("amdfam15h")) {
        static constexpr Squeezer with_bmi2{squeeze_bmi2, unsqueeze, skip_bmi2};
        return with_bmi2;
    }
#endif
    return portable_squeezer();
}

} // namespace tinct
