#pragma once

#include "statespace/check/verify.hpp"

namespace tinct {

/// "holds", "fails" or "unknown".
std::string_view verdict_word(const Verdict& verdict);

/// Why the verdict may say less than it seems to.
std::vector<std::string> warnings_about(const PreparedProperty& property, const Verdict& verdict,
                                        const PreparedNet& net);

} // namespace tinct
