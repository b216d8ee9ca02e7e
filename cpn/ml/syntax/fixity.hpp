#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace tinct {

/// Whose precedences a text is written for. In a .tinct file the multiset operators bind loosely,
/// so that 1`n + 1 is one token. In CPN Tools they bind as tightly as arithmetic.
enum class Dialect : std::uint8_t { Tinct, CpnTools };

constexpr Dialect other_than(Dialect dialect) {
    return dialect == Dialect::Tinct ? Dialect::CpnTools : Dialect::Tinct;
}

struct Precedence {
    std::uint8_t level = 0;
    bool right_associative = false;
};

struct Fixity {
    Precedence tinct;
    Precedence cpn_tools;
    /// Format 1 lets a net declare this symbol as an ordinary name. It is then no operator.
    bool may_be_a_name = false;

    Precedence in(Dialect dialect) const { return dialect == Dialect::Tinct ? tinct : cpn_tools; }
};

/// The infix operators in force. `infix` declarations change it, so a net's sources share one.
using Fixities = std::map<std::string, Fixity, std::less<>>;

Fixities standard_fixities();

} // namespace tinct
