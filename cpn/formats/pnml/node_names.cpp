#include "cpn/formats/pnml/node_names.hpp"

#include "cpn/formats/names.hpp"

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

/// A place cannot stand in for an operator or a constructor, and must not hide `size`.
std::string mentionable(const std::string& name) {
    static const std::set<std::string_view> taken{"size", "div",  "mod",   "o",       "before",
                                                  "nil",  "true", "false", "NONE",    "SOME",
                                                  "Cell", "LESS", "EQUAL", "GREATER", "ref"};
    return taken.contains(name) ? name + "_" : plain_name(name);
}

} // namespace

NodeNames name_nodes(const PnmlGraph& graph, bool mentions_places) {
    const NameUses uses = count_names(graph);
    NodeNames names;
    UniqueNames place_names;
    for (const PnmlNode& place : graph.places) {
        const std::string wanted = wanted_name(place, uses);
        names.places.push_back(place_names.claim(mentions_places ? mentionable(wanted) : wanted));
    }
    UniqueNames transition_names;
    for (const PnmlNode& transition : graph.transitions) {
        names.transitions.push_back(transition_names.claim(wanted_name(transition, uses)));
    }
    return names;
}

} // namespace tinct
