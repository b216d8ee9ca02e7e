#include "cpn/formats/pnml/node_names.hpp"

#include "cpn/formats/common/names.hpp"

namespace tinct {
namespace {

using NameUses = std::map<std::string, std::size_t>;

NameUses count_names(const PnmlGraph& graph) {
    NameUses uses;
    for (const auto* nodes : {&graph.places, &graph.transitions}) {
        for (const PnmlNode& node : *nodes) {
            ++uses[node.name];
        }
    }
    for (const PnmlArc& arc : graph.arcs) {
        ++uses[shown_name(arc.element)];
    }
    return uses;
}

std::string wanted_name(const PnmlNode& node, const NameUses& uses) {
    if (!node.component.empty()) {
        return identifier_from(node.component + " " + node.name);
    }
    const bool is_distinct = !node.name.empty() && uses.at(node.name) == 1;
    const std::string name = identifier_from(is_distinct ? node.name : node.id);
    return name.empty() ? "unnamed" : name;
}

} // namespace

NodeNames name_nodes(const PnmlGraph& graph) {
    const NameUses uses = count_names(graph);
    NodeNames names;
    UniqueNames place_names;
    for (const PnmlNode& place : graph.places) {
        names.places.push_back(place_names.claim(wanted_name(place, uses)));
    }
    UniqueNames transition_names;
    for (const PnmlNode& transition : graph.transitions) {
        names.transitions.push_back(transition_names.claim(wanted_name(transition, uses)));
    }
    return names;
}

} // namespace tinct
