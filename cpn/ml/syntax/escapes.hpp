#pragma once

// The escapes in Standard ML's strings.

#include <string>
#include <string_view>

namespace tinct {

/// Reads what follows a backslash and appends its character, if it has one. Returns the bytes that
/// it has read, which is none if this is no escape.
std::size_t read_escape(std::string_view text, std::string& content);

/// The text in printable ASCII, as `String.toString` gives it.
std::string with_escapes(std::string_view text);

} // namespace tinct
