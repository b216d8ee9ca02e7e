#pragma once

#include "cpn/formats/pnml/graph.hpp"

namespace tinct {

/// In the order of the graph.
struct NodeNames {
    std::vector<std::string> places;
    std::vector<std::string> transitions;
};

/// A node goes by its name, unless that is missing or shared, and then by its id.
NodeNames name_nodes(const PnmlGraph& graph);

} // namespace tinct
