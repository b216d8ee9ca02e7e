#pragma once

#include "statespace/graph/state_graph.hpp"
#include "statespace/runtime/context.hpp"

#include <functional>
#include <optional>
#include <vector>

namespace tinct {

/// Like `Context::attempt`, but once the time is up it does not even begin on large graphs.
Limit attempt_analysis(const std::vector<StateGraph*>& graphs, Context& context,
                       const std::function<void()>& analysis);

/// So many arcs can be turned into tests, or be written, well within the grace.
std::size_t arcs_within_grace(const Context& context);

/// Runs an analysis of the graphs. Whenever a limit cuts it short, the graphs are cut down to their
/// first states, which makes them partial, and it starts again. So it must leave nothing behind
/// when it is cut short, and must not keep references into the graphs from one start to the next.
///
/// If not even the smallest graphs can be analysed, the job has no result.
void analyse_within_limits(const std::vector<StateGraph*>& graphs, Context& context,
                           const std::function<void()>& analysis);

/// The same for an analysis that returns its result.
template <typename Analysis>
auto within_limits(const std::vector<StateGraph*>& graphs, Context& context,
                   const Analysis& analysis) {
    std::optional<std::invoke_result_t<Analysis>> result;
    analyse_within_limits(graphs, context, [&] { result.emplace(analysis()); });
    return std::move(*result);
}

} // namespace tinct
