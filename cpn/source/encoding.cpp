#include "cpn/source/encoding.hpp"

#include <array>

namespace tinct {
namespace {

constexpr char32_t replacement_character = 0xFFFD;

bool is_surrogate(char32_t code) {
    return code >= 0xD800 && code <= 0xDFFF;
}

void append_utf8(std::string& text, char32_t code) {
    constexpr std::array<char32_t, 4> lead_bits{0x00, 0xC0, 0xE0, 0xF0};
    const unsigned trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>(lead_bits[trailing] | (code >> (6 * trailing)));
    for (unsigned index = trailing; index-- > 0;) {
        text += static_cast<char>(0x80U | ((code >> (6 * index)) & 0x3FU));
    }
}

std::string from_utf16(std::string_view bytes, bool little_endian) {
    const auto unit_at = [&](std::size_t offset) -> char32_t {
        const auto first = static_cast<unsigned char>(bytes[offset]);
        const auto second = static_cast<unsigned char>(bytes[offset + 1]);
        return little_endian ? first + 256U * second : second + 256U * first;
    };
    std::string text;
    for (std::size_t offset = 0; offset + 1 < bytes.size(); offset += 2) {
        char32_t code = unit_at(offset);
        const bool starts_pair = code >= 0xD800 && code < 0xDC00 && offset + 3 < bytes.size();
        if (starts_pair && (unit_at(offset + 2) & 0xFC00U) == 0xDC00) {
            offset += 2;
            code = 0x10000 + ((code & 0x3FFU) << 10U) + (unit_at(offset) & 0x3FFU);
        }
        append_utf8(text, is_surrogate(code) ? replacement_character : code);
    }
    return text;
}

std::string from_latin1(std::string_view bytes) {
    std::string text;
    for (const char byte : bytes) {
        append_utf8(text, static_cast<unsigned char>(byte));
    }
    return text;
}

bool is_utf8(std::string_view text) {
    while (const std::size_t length = utf8_length(text)) {
        text.remove_prefix(length);
    }
    return text.empty();
}

} // namespace

std::size_t utf8_length(std::string_view text) {
    if (text.empty()) {
        return 0;
    }
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) {
        return 1;
    }
    const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC0 || lead > 0xF4 || text.size() < length) {
        return 0;
    }
    char32_t code = lead & (0x7FU >> length);
    for (std::size_t index = 1; index < length; ++index) {
        const auto byte = static_cast<unsigned char>(text[index]);
        if ((byte & 0xC0U) != 0x80U) {
            return 0;
        }
        code = (code << 6U) | (byte & 0x3FU);
    }
    constexpr std::array<char32_t, 5> smallest{0, 0, 0x80, 0x800, 0x10000};
    return code >= smallest[length] && code <= 0x10FFFF && !is_surrogate(code) ? length : 0;
}

std::string to_utf8(std::string bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        return from_utf16(std::string_view(bytes).substr(2), bytes[0] == '\xFF');
    }
    if (bytes.starts_with("\xEF\xBB\xBF")) {
        bytes.erase(0, 3);
    }
    return is_utf8(bytes) ? std::move(bytes) : from_latin1(bytes);
}

} // namespace tinct
