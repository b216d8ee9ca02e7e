#pragma once

#include "statespace/search/explore.hpp"
#include "tools/render/json.hpp"

namespace tinct {

/// A result in both its forms.
struct Report {
    std::string text;
    Json json = Json::object();
};

Report count_report(const StateCount& count);

/// What a state-space report of CPN Tools holds. Only figures that a partial graph cannot get wrong
/// are given for one. Fairness is left out of a large graph's report unless it is insisted on.
Report state_space_report(const StateGraph& graph, bool insists_on_fairness, Context& context);

} // namespace tinct
