#include "cpn/text/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tinct {

std::string grouped(std::uint64_t number) {
    return number < 1000 ? std::to_string(number)
                         : fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

std::string counted(std::uint64_t number, std::string_view noun) {
    return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

std::string comma_separated(const std::vector<std::string>& words) {
    return fmt::to_string(fmt::join(words, ", "));
}

} // namespace tinct
