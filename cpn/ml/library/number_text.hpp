#pragma once

// Numbers as the Standard ML Basis writes and reads them.

#include <optional>
#include <string>
#include <string_view>

namespace tinct {

/// The digits of `Real.toString`.
constexpr int usual_real_digits = 12;

/// As `Real.fmt` with `FIX`, `SCI` and `GEN`.
std::string fixed_text(double number, int decimals);
std::string scientific_text(double number, int decimals);
std::string general_text(double number, int digits);

/// The number that starts the text, after blanks, in C's spelling. Empty if there is none.
std::string leading_integer(std::string_view text);
std::string leading_real(std::string_view text);

} // namespace tinct
