#include "cpn/text/quoting.hpp"

#include "cpn/source/encoding.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

constexpr std::string_view replacement_character = "\xEF\xBF\xBD";

bool is_one_of(char character, std::string_view characters) {
    return characters.find(character) != std::string_view::npos;
}

/// Rewrites the ASCII characters. Bytes that are not UTF-8, control characters other than line
/// breaks and tabs, and the two characters that XML forbids become the replacement character.
template <typename Escape>
std::string escaped(std::string_view text, const Escape& escape) {
    std::string result;
    while (!text.empty()) {
        const std::size_t length = utf8_length(text);
        const std::string_view character = text.substr(0, std::max<std::size_t>(length, 1));
        const bool is_control = length == 1 && text[0] < ' ' && !is_one_of(text[0], "\n\t");
        if (length == 0 || is_control || character == "\uFFFE" || character == "\uFFFF") {
            result += replacement_character;
        } else {
            result += length == 1 ? escape(text[0]) : std::string(character);
        }
        text.remove_prefix(character.size());
    }
    return result;
}

std::string csv_cell(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    const bool is_formula = first != std::string_view::npos && is_one_of(text[first], "=+-@");
    const std::string cell = (is_formula ? "'" : "") + escaped(text, [](char character) {
                                 return std::string(character == '"' ? 2 : 1, character);
                             });
    return cell.find_first_of("\",;\n\t") == std::string::npos ? cell : '"' + cell + '"';
}

} // namespace

std::string csv_row(const std::vector<std::string>& cells) {
    std::string row;
    for (const std::string& cell : cells) {
        row += (&cell == cells.data() ? "" : ",") + csv_cell(cell);
    }
    return row + "\r\n";
}

std::string markdown_text(std::string_view text) {
    return escaped(text, [](char character) {
        const std::string prefix = is_one_of(character, R"(\`*_[]<>|&#~$!)") ? "\\" : "";
        return prefix + (character == '\n' ? ' ' : character);
    });
}

std::string markdown_code(std::string_view text) {
    const std::string line = escaped(
        text, [](char character) { return std::string{character == '\n' ? ' ' : character}; });
    std::string fence = "`";
    while (line.find(fence) != std::string::npos) {
        fence += '`';
    }
    const std::string_view padding = fence.size() > 1 || line.empty() ? " " : "";
    return fmt::format("{0}{1}{2}{1}{0}", fence, padding, line);
}

std::string xml_text(std::string_view text) {
    return escaped(text, [](char character) {
        return is_one_of(character, "<>&\"\t") ? fmt::format("&#{};", int{character})
                                               : std::string{character};
    });
}

std::string dot_string(std::string_view text) {
    // Graphviz refuses a quoted string of more than 16 kB, but joins several.
    constexpr std::size_t longest_piece = 2000;
    const auto escape = [](char character) -> std::string {
        if (character == '\n' || character == '&') {
            return character == '&' ? "&amp;" : "\\l";
        }
        return (is_one_of(character, "\"\\") ? "\\" : "") + std::string{character};
    };
    std::string result;
    do {
        std::size_t length = 0;
        while (length < std::min(text.size(), longest_piece)) {
            length += std::max<std::size_t>(utf8_length(text.substr(length)), 1);
        }
        result += (result.empty() ? "\"" : " + \"") + escaped(text.substr(0, length), escape) + '"';
        text.remove_prefix(length);
    } while (!text.empty());
    return result;
}

std::string aldebaran_label(std::string_view text) {
    const bool reads_as_internal = text == "i" || text == "tau";
    std::string label;
    for (const char character : text) {
        const auto byte = static_cast<unsigned char>(character);
        const bool is_plain = byte >= ' ' && byte <= '~' && !is_one_of(character, "\"%");
        label +=
            is_plain && !reads_as_internal ? std::string{character} : fmt::format("%{:02X}", byte);
    }
    return label;
}

std::string mermaid_quoted(std::string_view text) {
    return escaped(text, [](char character) {
        return is_one_of(character, "#;<>&\"`%$\n") ? fmt::format("#{};", int{character})
                                                    : std::string{character};
    });
}

// Creole markup is a doubled sign, or a sign at the start.
std::string plantuml_quoted(std::string_view text) {
    char previous = '\0';
    return escaped(text, [&](char character) {
        const bool is_markup =
            is_one_of(character, "*_/-[=#|.") && (previous == character || previous == '\0');
        previous = character;
        if (is_markup || is_one_of(character, "<>\\~%$\"&'")) {
            return fmt::format("<U+{:04X}>", int{character});
        }
        return std::string{character == '\n' ? ' ' : character};
    });
}

} // namespace tinct
