#pragma once

#include <string>
#include <string_view>

namespace tinct {

/// The length of the well-formed UTF-8 character that starts the text, or 0.
std::size_t utf8_length(std::string_view text);

bool is_utf8(std::string_view text);

/// Ends in three dots if it had to be cut.
std::string abridged(std::string_view text, std::size_t most_characters);

/// Decodes by byte-order mark. Without one, text that is not valid UTF-8 is taken as Latin-1,
/// with the quotes, dashes and euro sign that Windows adds to it.
std::string to_utf8(std::string bytes);

} // namespace tinct
