#pragma once

#include "agents_support.hpp"

namespace tinct::test {

/// The diagram is the agent M, and its body begins in line 2.
inline NetPointer uml_net(const std::string& body) {
    return loaded("M.puml", "@startuml\n" + body + "\n@enduml\n");
}

inline StateGraph uml(const std::string& body) {
    return explored(uml_net(body));
}

inline std::string uml_error(const std::string& body) {
    return error_of([&] { uml(body); });
}

inline std::string uml_warnings(const std::string& body) {
    return text_of_diagnostics(uml_net(body)->warnings);
}

/// The names of the transitions that occur, without the "M: " before them.
inline std::set<std::string> moves_in(const StateGraph& graph) {
    std::set<std::string> moves;
    for (const ArcId arc : graph.arcs()) {
        const std::string& name = graph.net().transitions[graph.event(arc).transition].name.text;
        moves.insert(name.starts_with("M: ") ? name.substr(3) : name);
    }
    return moves;
}

inline std::set<std::string> uml_moves(const std::string& body) {
    return moves_in(uml(body));
}

} // namespace tinct::test
