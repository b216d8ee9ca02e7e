#include "cpn/formats/common/xml.hpp"

#include "cpn/source/checkpoint.hpp"

#include <fmt/format.h>

#include <cctype>
#include <cstring>

namespace tinct {
namespace {

/// Walkers may then recurse.
class DepthGauge : public pugi::xml_tree_walker {
public:
    static constexpr int most = 500;
    bool for_each(pugi::xml_node& /*node*/) override { return depth() < most; }
};

void remove_prefixes(pugi::xml_node parent) {
    checkpoint();
    for (pugi::xml_node child : parent.children()) {
        if (const std::string_view name = child.name(); local_name(name) != name) {
            child.set_name(std::string(local_name(name)).c_str());
        }
        remove_prefixes(child);
    }
}

} // namespace

pugi::xml_document parse_xml(const SourcePointer& source) {
    pugi::xml_document document;
    const pugi::xml_parse_result result =
        document.load_buffer(source->text.data(), source->text.size(),
                             pugi::parse_default | pugi::parse_doctype, pugi::encoding_utf8);
    if (!result) {
        const auto offset = static_cast<std::uint32_t>(
            std::min(static_cast<std::size_t>(result.offset), source->text.size()));
        throw InputError({source, offset, offset},
                         fmt::format("this is not well-formed XML: {}", result.description()));
    }
    for (const pugi::xml_node node : document.children()) {
        if (node.type() == pugi::node_doctype && std::strstr(node.value(), "<!ENTITY") != nullptr) {
            throw InputError(whole(source->file), "XML entity declarations are not supported");
        }
    }
    DepthGauge gauge;
    if (!document.traverse(gauge)) {
        throw InputError(whole(source->file),
                         fmt::format("the XML is nested more than {} deep", DepthGauge::most));
    }
    remove_prefixes(document);
    return document;
}

std::string root_element_of(std::string_view bytes) {
    // pugixml keeps what it read before an error. In a fragment it keeps leading text as well.
    pugi::xml_document document;
    document.load_buffer(bytes.data(), bytes.size(), pugi::parse_fragment);
    return std::string(local_name(document.first_child().name()));
}

std::string_view local_name(std::string_view name) {
    return name.substr(name.find(':') + 1);
}

std::string text_of(pugi::xml_node element) {
    checkpoint();
    std::string text;
    for (const pugi::xml_node child : element.children()) {
        if (child.type() == pugi::node_pcdata || child.type() == pugi::node_cdata) {
            text += child.value();
        }
    }
    constexpr std::string_view blanks = " \t\r\n";
    text.erase(text.find_last_not_of(blanks) + 1);
    return text.erase(0, text.find_first_not_of(blanks));
}

std::vector<pugi::xml_node> elements_in(pugi::xml_node parent) {
    checkpoint();
    std::vector<pugi::xml_node> elements;
    for (const pugi::xml_node child : parent.children()) {
        if (child.type() == pugi::node_element) {
            elements.push_back(child);
        }
    }
    return elements;
}

std::string UniqueNames::claim(const std::string& wanted) {
    checkpoint();
    std::string name = wanted;
    while (!taken_.insert(name).second) {
        name = fmt::format("{}_{}", wanted, ++next_numbers_[wanted] + 1);
    }
    return name;
}

} // namespace tinct
