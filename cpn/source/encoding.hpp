#pragma once

#include <string>
#include <string_view>

namespace tinct {

/// The length of the well-formed UTF-8 character that starts the text, or 0.
std::size_t utf8_length(std::string_view text);

/// Decodes by byte-order mark. Without one, text that is not valid UTF-8 is taken as Latin-1.
std::string to_utf8(std::string bytes);

} // namespace tinct
