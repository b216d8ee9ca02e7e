#pragma once

#include "cpn/net/net.hpp"

namespace tinct {

/// The net in the text format, in one file. Inscriptions and declarations keep their own text.
std::string tinct_text(const Net& net);

/// In quotes unless it reads as one identifier.
std::string name_text(const Name& name);

/// The conditions of a guard, in brackets. Those at the given positions are marked as assumed.
std::string guard_text(const Expression& guard, const std::set<std::size_t>& assumed = {});

} // namespace tinct
