#include "cpn/source/encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <stdexcept>

namespace tinct {
namespace {

bool is_surrogate(char32_t code) {
    return code >= 0xD800 && code <= 0xDFFF;
}

/// A unit of `unit_bytes` that has no meaning becomes the replacement character.
std::string decoded(std::string bytes, const char* encoding, std::size_t unit_bytes) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        throw std::runtime_error(std::string("this system cannot decode ") + encoding);
    }
    constexpr std::string_view replacement = "\uFFFD";
    std::string text(replacement.size() * bytes.size(), ' ');
    char* source = bytes.data();
    char* target = text.data();
    std::size_t unread = bytes.size();
    std::size_t room = text.size();
    while (iconv(converter, &source, &unread, &target, &room) == SIZE_MAX) {
        const std::size_t skipped = std::min(unit_bytes, unread);
        source += skipped;
        unread -= skipped;
        target = std::ranges::copy(replacement, target).out;
        room -= replacement.size();
    }
    iconv_close(converter);
    text.resize(text.size() - room);
    return text;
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

bool is_utf8(std::string_view text) {
    while (const std::size_t length = utf8_length(text)) {
        text.remove_prefix(length);
    }
    return text.empty();
}

std::string abridged(std::string_view text, std::size_t most_characters) {
    std::size_t length = 0;
    for (std::size_t count = 0; count < most_characters && length < text.size(); ++count) {
        length += std::max<std::size_t>(utf8_length(text.substr(length)), 1);
    }
    return std::string(text.substr(0, length)) + (length < text.size() ? "..." : "");
}

std::string to_utf8(std::string bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        return decoded(std::move(bytes), "UTF-16", 2);
    }
    if (bytes.starts_with("\xEF\xBB\xBF")) {
        bytes.erase(0, 3);
    }
    return is_utf8(bytes) ? std::move(bytes) : decoded(std::move(bytes), "WINDOWS-1252", 1);
}

} // namespace tinct
