#include "statespace/graph/within_limits.hpp"

#include <algorithm>

namespace tinct {
namespace {

constexpr std::size_t fewest_arcs = 200;

std::size_t arcs_of_largest(const std::vector<StateGraph*>& graphs) {
    std::size_t arcs = 0;
    for (const StateGraph* graph : graphs) {
        arcs = std::max(arcs, graph->arc_count());
    }
    return arcs;
}

/// Memory comes back after a failed attempt, and time does not.
std::size_t arcs_to_try_after(std::size_t arcs, Limit limit, const Context& context) {
    return std::max(fewest_arcs, limit == Limit::Memory
                                     ? arcs / 2
                                     : std::min(arcs / 8, arcs_within_grace(context)));
}

} // namespace

std::size_t arcs_within_grace(const Context& context) {
    constexpr std::size_t arcs_a_millisecond = 30;
    return arcs_a_millisecond * static_cast<std::size_t>(context.grace().count());
}

// Merely to clear the arrays for a large graph would use up the grace, and that cannot be stopped.
Limit attempt_analysis(const std::vector<StateGraph*>& graphs, Context& context,
                       const std::function<void()>& analysis) {
    const Limit expired = context.expired();
    const bool is_large = arcs_of_largest(graphs) > 100 * arcs_within_grace(context);
    return expired != Limit::None && is_large ? expired : context.attempt(analysis);
}

void analyse_within_limits(const std::vector<StateGraph*>& graphs, Context& context,
                           const std::function<void()>& analysis) {
    for (std::size_t arcs = arcs_of_largest(graphs); arcs > fewest_arcs;) {
        const Limit limit = attempt_analysis(graphs, context, analysis);
        if (limit == Limit::None) {
            return;
        }
        arcs = arcs_to_try_after(arcs, limit, context);
        for (StateGraph* graph : graphs) {
            graph->keep_first(arcs, limit);
        }
    }
    context.reclaim_memory();
    analysis();
}

} // namespace tinct
