#pragma once

#include "cpn/formats/common/xml.hpp"
#include "cpn/net/net.hpp"

namespace tinct {

/// Adds the declarations of a `<globbox>`, all as optional.
void add_cpn_tools_declarations(pugi::xml_node box, const std::string& file, Net& net);

} // namespace tinct
