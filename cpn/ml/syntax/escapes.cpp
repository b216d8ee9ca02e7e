#include "cpn/ml/syntax/escapes.hpp"

#include <fmt/format.h>

#include <charconv>

namespace tinct {
namespace {

constexpr std::string_view escape_letters = R"(abtnvfr"\)";
constexpr std::string_view escaped_bytes = "\a\b\t\n\v\f\r\"\\";

/// Reads a character's code from exactly so many digits.
bool read_code(std::string_view text, std::size_t digits, int base, std::string& content) {
    unsigned char code = 0;
    const std::string_view written = text.substr(0, digits);
    const auto [stop, error] = std::from_chars(written.begin(), written.end(), code, base);
    if (error != std::errc() || stop != written.end() || written.size() != digits) {
        return false;
    }
    content += static_cast<char>(code);
    return true;
}

} // namespace

std::size_t read_escape(std::string_view text, std::string& content) {
    if (text.empty()) {
        return 0;
    }
    if (const std::size_t index = escape_letters.find(text[0]); index != std::string_view::npos) {
        content += escaped_bytes[index];
        return 1;
    }
    if (text[0] == '^' && text.size() > 1 && text[1] >= '@' && text[1] <= '_') {
        content += static_cast<char>(text[1] - '@');
        return 2;
    }
    if (text[0] == 'u' && read_code(text.substr(1), 4, 16, content)) {
        return 5;
    }
    if (read_code(text, 3, 10, content)) {
        return 3;
    }
    // A gap: blanks between two backslashes are left out.
    const std::size_t blanks = text.find_first_not_of(" \t\r\n\f\v");
    return blanks != std::string_view::npos && text[blanks] == '\\' ? blanks + 1 : 0;
}

std::string with_escapes(std::string_view text) {
    std::string escaped;
    for (const char byte : text) {
        const auto code = static_cast<unsigned char>(byte);
        if (const std::size_t index = escaped_bytes.find(byte); index != std::string_view::npos) {
            escaped += {'\\', escape_letters[index]};
        } else if (code < ' ') {
            escaped += {'\\', '^', static_cast<char>(code + '@')};
        } else if (code > '~') {
            escaped += fmt::format("\\{}", code);
        } else {
            escaped += byte;
        }
    }
    return escaped;
}

} // namespace tinct
