#pragma once

#include "cpn/formats/pnml/sorts.hpp"

namespace tinct {

/// The term as a condition.
std::string condition_text(pugi::xml_node term, Sorts& sorts);

/// The term as a multiset.
std::string multiset_text(pugi::xml_node term, Sorts& sorts);

} // namespace tinct
