#pragma once

// What only affects the picture: notes, legends, styles and the like.

#include "cpn/source/span.hpp"

#include <span>

namespace tinct {

/// How many lines the decoration at the front takes. It is 0 if none begins there.
std::size_t length_of_decoration(std::span<const Span> lines);

/// The name by which arrows can point to the note or table that begins in this line, if any.
std::string name_of_decoration(const Span& line);

} // namespace tinct
