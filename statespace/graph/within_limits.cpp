#include "statespace/graph/within_limits.hpp"

#include <algorithm>

namespace tinct {
namespace {

/// Once the time is up, not even the quickest analysis of more is worth beginning.
constexpr std::size_t most_arcs_when_late = 2'000'000;
/// Generating tests for these usually takes a tenth of a second.
constexpr std::size_t arcs_for_the_grace = 20'000;
constexpr std::size_t fewest_arcs = 200;

std::size_t arcs_of_largest(const std::vector<StateGraph*>& graphs) {
    std::size_t arcs = 0;
    for (const StateGraph* graph : graphs) {
        arcs = std::max(arcs, graph->arc_count());
    }
    return arcs;
}

/// Memory comes back after a failed attempt, and time does not.
std::size_t arcs_to_try_after(std::size_t arcs, Limit limit) {
    return std::max(fewest_arcs,
                    limit == Limit::Memory ? arcs / 2 : std::min(arcs / 10, arcs_for_the_grace));
}

} // namespace

void analyse_within_limits(const std::vector<StateGraph*>& graphs, Context& context,
                           const std::function<void()>& analysis) {
    for (std::size_t arcs = arcs_of_largest(graphs); arcs > fewest_arcs;) {
        Limit limit = arcs > most_arcs_when_late ? context.expired() : Limit::None;
        if (limit == Limit::None) {
            limit = context.attempt(analysis);
        }
        if (limit == Limit::None) {
            return;
        }
        arcs = arcs_to_try_after(arcs, limit);
        for (StateGraph* graph : graphs) {
            graph->keep_first(arcs, limit);
        }
    }
    context.reclaim_memory();
    analysis();
}

} // namespace tinct
