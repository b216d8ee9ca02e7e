#pragma once

// What the tests of agents, of PlantUML diagrams and of machine tables have in common.

#include "cpn/formats/load.hpp"
#include "support/support.hpp"

#include <set>

namespace tinct::test {

/// The tokens of the place in each dead marking.
inline std::set<std::string> at_the_end(const StateGraph& graph, const std::string& place) {
    const auto& places = graph.net().places;
    const auto found =
        std::ranges::find_if(places, [&](const auto& one) { return one.name.text == place; });
    std::set<std::string> contents;
    for (const StateId state : graph.states()) {
        if (graph.is_dead(state)) {
            contents.insert(
                to_string(graph.marking(state)[static_cast<PlaceId>(found - places.begin())]));
        }
    }
    return contents;
}

inline std::set<std::string> at_the_end(const std::string& net, const std::string& place) {
    return at_the_end(explored(net), place);
}

inline NetPointer loaded(const std::string& name, const std::string& text) {
    const Folder folder;
    return prepare(load_net(folder.write(name, text)));
}

inline std::string text_of_diagnostics(const std::vector<Diagnostic>& diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) {
        text += render(diagnostic);
    }
    return text;
}

} // namespace tinct::test
