#pragma once

#include "cpn/formats/pnml/graph.hpp"

namespace tinct {

/// In the order of the graph.
struct NodeNames {
    std::vector<std::string> places;
    std::vector<std::string> transitions;
};

/// A node goes by its name, unless that is missing or shared, and then by its id. If a condition
/// must mention the places, their names are also made identifiers of CPN ML.
NodeNames name_nodes(const PnmlGraph& graph, bool mentions_places);

} // namespace tinct
