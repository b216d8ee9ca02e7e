#pragma once

#include "statespace/graph/groups.hpp"
#include "statespace/graph/state_graph.hpp"
#include "statespace/runtime/workers.hpp"

namespace tinct {

using ComponentId = std::uint32_t;

/// The strongly connected components. An arc never leads to a component with a higher number.
struct Components {
    std::vector<ComponentId> of_state;
    std::size_t count = 0;
};

/// The numbers do not depend on the threads.
Components find_components(const StateGraph& graph, Workers& workers);
inline Components find_components(const StateGraph& graph) {
    Workers one_thread(1);
    return find_components(graph, one_thread);
}

/// The states of each component, in rising order.
Groups<StateId> members_of(const Components& components);

} // namespace tinct
