#include "cpn/formats/pnml/labels.hpp"

#include "cpn/ml/values/value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>

namespace tinct {

std::string label_text(pugi::xml_node label) {
    for (const char* name : {"text", "value"}) {
        if (const pugi::xml_node text = label.child(name)) {
            return text_of(text);
        }
    }
    return label.attribute("value").as_string(text_of(label).c_str());
}

bool is_plain_label(pugi::xml_node label) {
    const auto is_text_or_drawing = [](pugi::xml_node part) {
        const std::string_view tag = part.name();
        return tag == "text" || tag == "value" || tag == "graphics" || tag == "toolspecific";
    };
    const auto is_value = [](pugi::xml_attribute attribute) {
        const std::string_view name = attribute.name();
        return name == "value" || name.starts_with("xmlns");
    };
    return std::ranges::all_of(elements_in(label), is_text_or_drawing) &&
           std::all_of(label.attributes_begin(), label.attributes_end(), is_value);
}

std::optional<std::string> take_label(pugi::xml_node object, const char* name) {
    if (const pugi::xml_node label = object.child(name)) {
        std::string text = label_text(label);
        if (text.empty() && !is_plain_label(label)) {
            throw PnmlFault(fmt::format("<{}> has no <text>, and cannot be read", name));
        }
        object.remove_child(label);
        return text;
    }
    if (const pugi::xml_attribute attribute = object.attribute(name)) {
        std::string text = on_one_line(attribute.value());
        object.remove_attribute(attribute);
        return text;
    }
    return std::nullopt;
}

std::int64_t integer_in(std::string_view text) {
    std::int64_t number = 0;
    const auto [stop, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc() || stop != text.end() || number > Value::max_int ||
        number < Value::min_int) {
        throw PnmlFault(fmt::format("expected an integer, found '{}'", text));
    }
    return number;
}

pugi::xml_node only_element_in(pugi::xml_node parent) {
    const std::vector<pugi::xml_node> elements = elements_in(parent);
    if (elements.size() != 1) {
        throw PnmlFault(fmt::format("<{}> must hold exactly one element", parent.name()));
    }
    return elements[0];
}

std::string without_blanks(std::string text) {
    std::erase_if(text, [](unsigned char byte) { return std::isspace(byte) != 0; });
    return text;
}

} // namespace tinct
