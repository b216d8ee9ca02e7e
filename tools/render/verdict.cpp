#include "tools/render/verdict.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

bool mentions_final(const PreparedFormula& formula) {
    return formula.connective == Connective::Final ||
           std::ranges::any_of(formula.operands, mentions_final);
}

} // namespace

std::vector<std::string> warnings_about(const PreparedProperty& property, const Verdict& verdict,
                                        const PreparedNet& net) {
    std::vector<std::string> warnings;
    for (const Span& premise : verdict.idle_premises) {
        warnings.push_back(fmt::format("the premise {} never holds, so its leads-to says nothing",
                                       premise.text()));
    }
    if (!net.final_marking && mentions_final(property.formula)) {
        warnings.emplace_back("the net has no 'final', so no marking is final");
    }
    if (!is_temporal(property.formula)) {
        warnings.emplace_back(
            "this is about the initial marking only; for all of them write A[] in front");
    }
    return warnings;
}

std::string_view verdict_word(const Verdict& verdict) {
    if (!verdict.holds.has_value()) {
        return "unknown";
    }
    return *verdict.holds ? "holds" : "fails";
}

} // namespace tinct
