#include "cpn/ml/syntax/fixity.hpp"

namespace tinct {

// CPN Tools declares its own in ms.sml, tms.sml, time.sml and misc.sml of its simulator.
Fixities standard_fixities() {
    const auto left = [](std::uint8_t level) {
        return Precedence{level, false};
    };
    const auto right = [](std::uint8_t level) {
        return Precedence{level, true};
    };
    Fixities fixities;
    const auto add = [&](Fixity fixity, std::initializer_list<const char*> symbols) {
        for (const char* symbol : symbols) {
            fixities[symbol] = fixity;
        }
    };
    constexpr bool may_be_a_name = true;
    add({left(7), left(7)}, {"*", "/", "div", "mod"});
    add({left(6), left(6)}, {"+", "-", "^"});
    add({right(5), right(5)}, {"::"});
    add({right(5), left(5)}, {"^^"});
    add({right(5), left(9)}, {"@"});
    add({left(4), left(4)}, {"=", "<>", "<", ">", "<=", ">="});
    add({left(4), left(7)}, {"@+", "@++", "@@+"});
    add({left(3), left(3)}, {":=", "o"});
    add({left(3), left(8)}, {"`"});
    add({right(3), left(7)}, {"**"});
    add({right(3), left(7), may_be_a_name}, {"%", "//"});
    add({left(2), left(6)}, {"++", "--", "+++", "---"});
    add({left(1), left(3)}, {"==", "!=", "<><>", "<<", "<<=", ">>", ">>="});
    add({left(1), left(3), may_be_a_name}, {"<<==", ">>=="});
    add({left(0), left(0)}, {"before"});
    add({left(0), left(0), may_be_a_name}, {"::="});
    return fixities;
}

} // namespace tinct
