#pragma once

#include "statespace/graph/components.hpp"
#include "statespace/runtime/context.hpp"

namespace tinct {

/// How a transition fares in the infinite runs, strongest first.
enum class Fairness {
    /// It occurs again and again in all of them.
    Impartial,
    /// It does in all those in which it is enabled again and again.
    Fair,
    /// It does in all those in which it stays enabled from some point on.
    Just,
    None,
};

std::string_view to_string(Fairness fairness);

/// For each transition of a complete graph. It takes up to two searches for components each.
std::vector<Fairness> find_fairness(const StateGraph& graph, const Components& components,
                                    Context& context);

} // namespace tinct
