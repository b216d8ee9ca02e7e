#include "statespace/graph/components.hpp"

#include "statespace/graph/boost_graph.hpp"

#include <boost/graph/strong_components.hpp>

namespace tinct {

Components find_components(const StateGraph& graph) {
    Components components{std::vector<ComponentId>(graph.state_count())};
    components.count = boost::strong_components(
        graph, boost::make_iterator_property_map(components.of_state.begin(),
                                                 get(boost::vertex_index, graph)));
    return components;
}

Groups<StateId> members_of(const Components& components) {
    const auto produce = [&](const auto& add) {
        for (const StateId state : IdRange(0, components.of_state.size())) {
            add(components.of_state[state], state);
        }
    };
    return {components.count, produce};
}

} // namespace tinct
