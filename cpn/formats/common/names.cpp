#include "cpn/formats/common/names.hpp"

#include "cpn/ml/syntax/lexer.hpp"

namespace tinct {

std::string identifier_from(std::string_view text) {
    std::string name;
    bool after_gap = false;
    for (const char byte : text) {
        const auto code = static_cast<unsigned char>(byte);
        const bool is_kept = code >= 0x80 || std::isalnum(code) != 0 || byte == '_' || byte == '\'';
        if (is_kept) {
            name += after_gap && !name.empty() ? "_" : "";
            name += byte;
        }
        after_gap = !is_kept;
    }
    return name;
}

std::string plain_name(std::string_view text) {
    std::string name = identifier_from(text);
    if (name.empty() || std::isdigit(static_cast<unsigned char>(name[0])) != 0 || name[0] == '_' ||
        name[0] == '\'') {
        name.insert(0, "N");
    }
    return is_reserved_word(name) ? name + "_" : name;
}

} // namespace tinct
