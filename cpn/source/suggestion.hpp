#pragma once

#include "cpn/source/diagnostic.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace tinct {

/// "; did you mean 'x'?" for the candidate that is a near miss of the name, or nothing.
std::string suggestion(std::string_view name, const std::vector<std::string>& candidates);

/// "unknown place 'x'; did you mean 'y'?"
InputError unknown_name(std::string_view what, const Name& name,
                        const std::vector<std::string>& candidates);

} // namespace tinct
