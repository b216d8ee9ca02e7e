#include "testgen/suite/export/itf_names.hpp"

#include <algorithm>
#include <set>

namespace tinct {
namespace {

constexpr std::string_view capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";

bool is_decimal_digit(char character) {
    return character >= '0' && character <= '9';
}

bool is_word_character(char character) {
    return (character >= 'a' && character <= 'z') ||
           capitals.find(character) != std::string_view::npos;
}

std::string as_itf_identifier(const std::string& name) {
    static const std::set<std::string> keywords{"Bool", "Int", "Real", "Rec",
                                                "Seq",  "Set", "Str",  "Variant"};
    std::string identifier = name.empty() || is_decimal_digit(name[0]) ? "_" : "";
    for (const char character : name) {
        if (character == '\'') {
            identifier += "_prime";
        } else {
            identifier += is_word_character(character) ? character : '_';
        }
    }
    return keywords.contains(identifier) ? identifier + "_" : identifier;
}

/// Readers take any object with a member `tag` for a variant.
std::string readable_name(const std::string& name, ItfName kind) {
    if (kind == ItfName::Variable) {
        const bool is_reserved =
            name.starts_with('#') || name.starts_with("mbt::") || name == "tag";
        return is_reserved ? "_" + name : name;
    }
    const bool is_like_tag = name.substr(0, name.find_last_not_of('_') + 1) == "tag";
    return kind == ItfName::Field && is_like_tag ? name + "_" : as_itf_identifier(name);
}

/// Whether it matches `[a-zA-Z0-9_]+_OF_[A-Z_][A-Z0-9_]*`.
bool is_model_value(std::string_view text) {
    constexpr std::string_view infix = "_OF_";
    if (!std::ranges::all_of(text, is_word_character)) {
        return false;
    }
    for (std::size_t at = text.find(infix, 1); at != std::string_view::npos;
         at = text.find(infix, at + 1)) {
        const std::string_view type = text.substr(at + infix.size());
        if (!type.empty() && !is_decimal_digit(type[0]) &&
            type.find_first_not_of(capitals) == std::string_view::npos) {
            return true;
        }
    }
    return false;
}

} // namespace

std::vector<std::string> itf_names(const std::vector<std::string>& names, ItfName kind) {
    std::vector<std::string> result;
    std::vector<std::size_t> changed;
    std::set<std::string> taken;
    for (const std::string& name : names) {
        result.push_back(readable_name(name, kind));
        if (result.back() != name || !taken.insert(name).second) {
            changed.push_back(result.size() - 1);
        }
    }
    for (const std::size_t position : changed) {
        while (!taken.insert(result[position]).second) {
            result[position] += '_';
        }
    }
    return result;
}

std::string itf_string(std::string text) {
    if (is_model_value(std::string_view(text).substr(0, text.find_last_not_of('\'') + 1))) {
        text += '\'';
    }
    return text;
}

} // namespace tinct
