#include "cpn/ml/library/number_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace tinct {
namespace {

std::string with_tildes(std::string text) {
    std::ranges::replace(text, '-', '~');
    return text;
}

struct Scientific {
    std::string mantissa;
    int exponent;
};

Scientific rounded(double number, int decimals) {
    const std::string text = fmt::format("{:.{}e}", number, decimals);
    const std::size_t letter = text.find('e');
    return {text.substr(0, letter), std::stoi(text.substr(letter + 1))};
}

/// Takes the characters of a number off the front of a text.
class NumberScanner {
public:
    explicit NumberScanner(std::string_view text)
        : rest_(text.substr(std::min(text.find_first_not_of(" \t\r\n\f\v"), text.size()))) {}

    void sign() {
        if (accept("~-")) {
            scanned_.back() = '-';
        } else if (accept("+")) {
            scanned_.pop_back();
        }
    }

    bool digits() {
        const std::size_t before = scanned_.size();
        while (accept("0123456789")) {
        }
        return scanned_.size() > before;
    }

    bool accept(std::string_view characters) {
        if (rest_.empty() || characters.find(rest_[0]) == std::string_view::npos) {
            return false;
        }
        scanned_ += rest_[0];
        rest_.remove_prefix(1);
        return true;
    }

    const std::string& scanned() const { return scanned_; }

private:
    std::string_view rest_;
    std::string scanned_;
};

} // namespace

std::string fixed_text(double number, int decimals) {
    return with_tildes(fmt::format("{:.{}f}", number, decimals));
}

std::string scientific_text(double number, int decimals) {
    if (!std::isfinite(number)) {
        return fixed_text(number, 0);
    }
    const auto [mantissa, exponent] = rounded(number, decimals);
    return with_tildes(fmt::format("{}E{}", mantissa, exponent));
}

std::string general_text(double number, int digits) {
    if (!std::isfinite(number)) {
        return fixed_text(number, 0);
    }
    constexpr int least_plain_exponent = -6;
    const int exponent = rounded(number, digits - 1).exponent;
    const bool is_plain = exponent >= least_plain_exponent && exponent < digits;
    std::string text = is_plain ? fixed_text(number, digits - 1 - exponent)
                                : with_tildes(rounded(number, digits - 1).mantissa);
    if (text.find('.') == std::string::npos) {
        text += '.';
    }
    text.erase(text.find_last_not_of('0') + 1);
    if (is_plain) {
        return text.ends_with('.') ? text + '0' : text;
    }
    text.erase(text.find_last_not_of('.') + 1);
    return text + 'E' + with_tildes(std::to_string(exponent));
}

std::string leading_integer(std::string_view text) {
    NumberScanner scanner(text);
    scanner.sign();
    return scanner.digits() ? scanner.scanned() : "";
}

std::string leading_real(std::string_view text) {
    NumberScanner scanner(text);
    scanner.sign();
    const bool has_whole_part = scanner.digits();
    const bool has_fraction = scanner.accept(".") && scanner.digits();
    if (!has_whole_part && !has_fraction) {
        return "";
    }
    std::string mantissa = scanner.scanned();
    if (!scanner.accept("eE")) {
        return mantissa;
    }
    scanner.sign();
    return scanner.digits() ? scanner.scanned() : mantissa;
}

} // namespace tinct
