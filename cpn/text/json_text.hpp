#pragma once

// JSON written straight out as text, for tables that are too large for a tree.

#include <string>
#include <string_view>

namespace tinct {

/// Bytes that are not UTF-8 are replaced.
std::string json_string(std::string_view text);

template <typename Range, typename Text>
std::string json_elements(const Range& elements, const Text& text_of) {
    std::string text;
    for (const auto& element : elements) {
        text += text.empty() ? "" : ",";
        text += text_of(element);
    }
    return text;
}

template <typename Range, typename Text>
std::string json_list(const Range& elements, const Text& text_of) {
    return "[" + json_elements(elements, text_of) + "]";
}

} // namespace tinct
