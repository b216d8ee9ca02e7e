#include "cpn/prepare/formula_hints.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tinct {
namespace {

constexpr std::string_view how_ltl_begins =
    "a formula of LTL begins with 'ltl:', as in: ltl: G F occurs Serve";

/// Empty if there is none.
std::string hint_for_name(const std::string& name, bool is_in_ltl) {
    const auto is_among = [&](std::initializer_list<std::string_view> names) {
        return std::ranges::count(names, name) > 0;
    };
    if (is_among({"==", "!="})) {
        return "'==' and '!=' compare multisets; other values take '=' and '<>'";
    }
    if (is_among({"deadlock", "final", "enabled"}) || (is_in_ltl && name == "occurs")) {
        return fmt::format("the atom '{}' cannot stand inside CPN ML", name);
    }
    if (is_among({"G", "F", "X", "GF", "FG", "V", "~>", "always", "eventually", "occurs"})) {
        return std::string(is_in_ltl ? "the operators are X, F, G, U, W, R and -->"
                                     : how_ltl_begins);
    }
    if (is_in_ltl && name != "<>" && name.find("<>") != std::string::npos) {
        return "put a blank between '<>' and the sign beside it";
    }
    if (is_among({"sup", "inf"})) {
        return "a bound is that of one number, as in: sup: size Queue";
    }
    return name == "ltl" ? "a single name after 'ltl:' needs parentheses" : "";
}

} // namespace

std::vector<std::string> hints_for(const Expression& condition, bool is_in_ltl) {
    std::set<std::string> hints;
    visit_all(condition,
              [&](const Expression& part) { hints.insert(hint_for_name(part.name, is_in_ltl)); });
    if (!is_in_ltl && condition.span.text().starts_with("[]")) {
        hints.emplace(how_ltl_begins);
    }
    hints.erase("");
    return {hints.begin(), hints.end()};
}

std::vector<std::string> hints_for(const Goal::Case& events, const Net& net) {
    const std::string name = events.transition ? events.transition->text : "";
    if (std::ranges::count(names_of(net.processes), name) > 0) {
        return {fmt::format("for the process, write 'process {}'", name)};
    }
    if (std::ranges::count(names_of(net.goals), name) > 0) {
        return {fmt::format("for the goal, write 'goal {}'", name)};
    }
    return {};
}

} // namespace tinct
