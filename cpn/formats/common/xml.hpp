#pragma once

#include "cpn/source/diagnostic.hpp"

#include <pugixml.hpp>

#include <map>
#include <set>

namespace tinct {

/// pugixml fetches nothing, and expands only the five predefined entities and character
/// references. A document that declares entities is refused, because it would be misread.
/// Elements lose their namespace prefixes.
pugi::xml_document parse_xml(const SourcePointer& source);

/// The name of the element that a text starts with, or nothing if it is no XML. The beginning of a
/// file is enough.
std::string root_element_of(std::string_view bytes);

/// Without its namespace prefix.
std::string_view local_name(std::string_view name);

/// The element's own character data, without the blanks around it.
std::string text_of(pugi::xml_node element);

/// The children that are elements.
std::vector<pugi::xml_node> elements_in(pugi::xml_node parent);

/// Hands out names, each once.
class UniqueNames {
public:
    /// The name itself if it is free, and otherwise with a number after it.
    std::string claim(const std::string& wanted);

private:
    std::set<std::string> taken_;
    std::map<std::string, std::size_t> next_numbers_;
};

} // namespace tinct
