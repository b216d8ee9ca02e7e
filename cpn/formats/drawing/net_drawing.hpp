#pragma once

#include "cpn/prepare/configuration.hpp"

namespace tinct {

/// Graphviz takes minutes for a page with more places and transitions.
constexpr std::size_t most_drawn_nodes = 400;

/// One page of a net in Graphviz's language. Its nodes have the ids "N-p0", "N-t0" and "N-i0", for
/// places, transitions and instances, where N numbers the page. An arc is "N-t0-p1-in", or
/// "-out", "-read", "-inhibitor" or "-reset".
struct PageDrawing {
    /// The module's name. Empty for the top of the net.
    std::string name;
    const Page* page;
    /// Empty if the page is too large.
    std::string graph;
    /// By the number in their ids. An arc at the top may reach a place of another page.
    std::vector<std::string> places;
};

/// With the selection's initial markings, and without the transitions that it takes out. A module
/// is drawn once for all its instances, and so stays as written.
Net as_drawn(Net net, const Selection& selection);

/// At the positions of the file where all nodes of a page have one. A top that only lists modules
/// is left out.
std::vector<PageDrawing> draw_pages(const Net& net);

/// The `svg` element that Graphviz makes of a graph.
std::string svg_element(const std::string& graph);

/// A file with all pages, one below the other.
std::string svg_of_pages(const std::vector<PageDrawing>& pages);

} // namespace tinct
