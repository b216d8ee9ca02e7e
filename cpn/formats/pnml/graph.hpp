#pragma once

#include "cpn/formats/pnml/labels.hpp"

namespace tinct {

struct PnmlObject {
    pugi::xml_node element;
    Span span;
};

struct PnmlNode : PnmlObject {
    std::string id;
    /// As the editor shows it. It may be empty, and other nodes may have it too.
    std::string name;
    /// In a TAPAAL file of several nets: the one that it belongs to, unless it is shared.
    std::string component = {};
};

struct PnmlArc : PnmlObject {
    std::size_t place;
    std::size_t transition;
    bool leaves_place;
};

/// The nodes and arcs of a file as one flat graph. Their labels are not yet read.
struct PnmlGraph {
    /// The last part of the net's type, in lower case.
    std::string type;
    std::vector<PnmlNode> places;
    std::vector<PnmlNode> transitions;
    std::vector<PnmlArc> arcs;
    /// The root, the nets, the pages, and the nodes that stand for others.
    std::vector<PnmlObject> structure;
    /// By its id, or that of a reference to it: each place outside the subprocesses.
    std::map<std::string, std::size_t> place_ids;
};

/// The type that PIPE and its descendant TAPAAL give their nets.
constexpr std::string_view pipe_net_type = "p/t net";

/// Joins pages, reference nodes, WoPeD's subprocesses and TAPAAL's components.
PnmlGraph flat_graph(pugi::xml_node pnml, const std::string& file, DiagnosticList& diagnostics);

/// The text of the object's <name>.
std::string shown_name(pugi::xml_node object);

} // namespace tinct
