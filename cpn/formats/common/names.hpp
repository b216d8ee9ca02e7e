#pragma once

#include <string>

namespace tinct {

/// With each run of characters that cannot stand in an identifier made one underscore.
std::string identifier_from(std::string_view text);

/// The same, but it also begins with a letter and is no reserved word.
std::string plain_name(std::string_view text);

} // namespace tinct
