#include "testgen/criteria/criterion.hpp"

#include "cpn/source/suggestion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <sstream>

namespace tinct {
namespace {

using Kind = Criterion::Kind;

constexpr std::array<std::pair<std::string_view, Kind>, 7> built_in{{
    {"transitions", Kind::Transitions},
    {"events", Kind::Events},
    {"states", Kind::States},
    {"pairs", Kind::Pairs},
    {"arcs", Kind::Arcs},
    {"deadlocks", Kind::Deadlocks},
    {new_labels_name, Kind::NewLabels},
}};

Criteria all_criteria(const PreparedNet& net) {
    Criteria criteria;
    for (const auto& [word, kind] : built_in) {
        criteria.push_back({kind, std::string(word)});
    }
    for (const PreparedGoal& goal : net.goals) {
        if (is_built_in_criterion(goal.name.text)) {
            throw InputError(goal.name.span, "a goal cannot have the name of a built-in criterion");
        }
        criteria.push_back({Kind::Goal, goal.name.text, &goal});
    }
    return criteria;
}

Criterion find_criterion(const PreparedNet& net, const std::string& name) {
    std::vector<std::string> names;
    for (const Criterion& criterion : all_criteria(net)) {
        if (criterion.name == name) {
            return criterion;
        }
        names.push_back(criterion.name);
    }
    throw InputError(whole(net.file),
                     fmt::format("unknown criterion '{}'{}", name, suggestion(name, names)),
                     {fmt::format("this net has {}", fmt::join(names, ", "))});
}

} // namespace

Criteria find_criteria(const PreparedNet& net, const std::string& names) {
    Criteria criteria;
    std::set<std::string> seen;
    std::istringstream list(names + ",");
    for (std::string name; std::getline(list >> std::ws, name, ',');) {
        name.erase(name.find_last_not_of(' ') + 1);
        if (seen.insert(name).second) {
            criteria.push_back(find_criterion(net, name));
        }
    }
    return criteria;
}

std::string to_string(const Criteria& criteria) {
    std::string text;
    for (const Criterion& criterion : criteria) {
        text += (text.empty() ? "" : ",") + criterion.name;
    }
    return text;
}

bool is_built_in_criterion(std::string_view name) {
    return std::ranges::any_of(built_in, [&](const auto& entry) { return entry.first == name; });
}

} // namespace tinct
