#pragma once

#include "cpn/formats/common/xml.hpp"
#include "cpn/net/net.hpp"

namespace tinct {

/// Hands out the ids of one file.
class ElementIds {
public:
    /// Appends an element with a new id.
    pugi::xml_node append(pugi::xml_node parent, const char* tag) {
        pugi::xml_node element = parent.append_child(tag);
        element.append_attribute("id") = ("ID" + std::to_string(++count_)).c_str();
        return element;
    }

private:
    std::size_t count_ = 0;
};

pugi::xml_node append_text(pugi::xml_node parent, const char* tag, std::string_view text);

/// CPN Tools has no colour sets `int` or `unit`, so those go by their standard names, with a
/// prime where the net has given one of those another meaning.
std::string standard_name(const Net& net, const std::string& colour_set);

/// Fills a `<globbox>`, first with the standard declarations that the net takes for granted.
void write_declarations(const Net& net, pugi::xml_node box, ElementIds& ids);

} // namespace tinct
