#include "cpn/formats/pnml/token_counts.hpp"

#include "cpn/net/marking.hpp"

#include <fmt/format.h>

#include <cctype>
#include <sstream>

namespace tinct {
namespace {

/// PIPE 3 writes <tokenclass>, and later versions <token>.
std::vector<pugi::xml_node> enabled_token_classes(pugi::xml_node net) {
    std::vector<pugi::xml_node> classes;
    for (const pugi::xml_node element : elements_in(net)) {
        const std::string_view tag = element.name();
        if ((tag == "token" || tag == "tokenclass") && element.attribute("enabled").as_bool(true)) {
            classes.push_back(element);
        }
    }
    return classes;
}

std::vector<std::string> comma_separated_parts(const std::string& text) {
    std::vector<std::string> parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, ',');) {
        parts.push_back(on_one_line(part));
    }
    return parts;
}

} // namespace

TokenCounts::TokenCounts(pugi::xml_node pnml, Sorts& sorts) {
    for (const pugi::xml_node constant : pnml.children("constant")) {
        constants_[constant.attribute("name").value()] = constant.attribute("value").value();
    }
    const std::vector<pugi::xml_node> classes = enabled_token_classes(pnml.child("net"));
    if (classes.size() > 1) {
        colour_set_ = sorts.token_classes(classes).name;
    }
    for (const pugi::xml_node token_class : classes) {
        const std::string id = token_class.attribute("id").value();
        colours_[on_one_line(id)] = classes.size() > 1 ? sorts.named(id).text : "";
    }
    if (classes.empty()) {
        colours_[default_class_] = "";
    } else if (!colours_.contains(default_class_)) {
        default_class_ = on_one_line(classes[0].attribute("id").value());
    }
}

std::int64_t TokenCounts::number_in(const std::string& text) const {
    if (text.find('#') != std::string::npos) {
        throw PnmlFault(
            fmt::format("the weight '{}' depends on the marking, which is not supported", text));
    }
    const auto constant = constants_.find(text);
    const std::int64_t number = integer_in(constant == constants_.end() ? text : constant->second);
    if (number < 0) {
        throw PnmlFault("a number of tokens cannot be negative");
    }
    if (number > max_count) {
        throw PnmlFault("a number of tokens is at most 2,147,483,647");
    }
    return number;
}

std::vector<std::pair<std::string, std::int64_t>>
TokenCounts::counts_in(const std::string& text) const {
    const std::vector<std::string> parts = comma_separated_parts(text);
    if (parts.size() < 2 || parts.size() % 2 != 0) {
        return {{default_class_, number_in(text)}};
    }
    std::vector<std::pair<std::string, std::int64_t>> counts;
    for (std::size_t index = 0; index < parts.size(); index += 2) {
        const std::string& name = parts[index];
        if (!colours_.contains(name) && std::isdigit(static_cast<unsigned char>(name[0])) != 0) {
            return {{default_class_, number_in(text)}}; // Such as "1,000", which it refuses.
        }
        counts.emplace_back(name, number_in(parts[index + 1]));
    }
    return counts;
}

TokenText TokenCounts::tokens_in(const std::string& text) const {
    std::int64_t total = 0;
    std::vector<std::string> terms;
    for (const auto& [token_class, count] : counts_in(text)) {
        if (count == 0) {
            continue;
        }
        if (!colours_.contains(token_class)) {
            throw PnmlFault(fmt::format("the token class '{}' is not declared, or is switched off",
                                        token_class));
        }
        total += count;
        terms.push_back(fmt::format("{}`{}", count, colours_.at(token_class)));
    }
    if (colours_.size() == 1) {
        return {std::to_string(total), total};
    }
    return {terms.empty() ? "empty" : fmt::to_string(fmt::join(terms, " ++ ")), total};
}

} // namespace tinct
