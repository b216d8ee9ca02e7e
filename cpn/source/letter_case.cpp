#include "cpn/source/letter_case.hpp"

#include <cctype>

namespace tinct {

std::string in_lower_case(std::string text) {
    for (char& letter : text) {
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    return text;
}

} // namespace tinct
