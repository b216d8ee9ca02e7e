#pragma once

#include "cpn/ml/environment.hpp"

namespace tinct {

/// Makes the colour set and its type, and declares its constructors and its functions.
DeclaredColourSet build_colour_set(const ColourSetDeclaration& declaration,
                                   Environment& environment);

/// The constructors and functions that the declaration would introduce.
std::vector<std::string> declared_names(const ColourSetDeclaration& declaration);

} // namespace tinct
