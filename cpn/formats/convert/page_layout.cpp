#include "cpn/formats/convert/page_layout.hpp"

#include <algorithm>
#include <numeric>

namespace tinct {
namespace {

constexpr double column_width = 320;
constexpr double row_height = 240;
constexpr int ordering_sweeps = 8;

struct Vertex {
    std::optional<Point>* position;
    bool starts_marked = false;
    std::vector<std::size_t> successors = {};
    std::vector<std::size_t> neighbours = {};
    std::optional<std::size_t> row = {};
    double column = 0;
};

std::vector<Vertex> nodes_of(Page& page) {
    std::vector<Vertex> nodes;
    std::map<std::string, std::size_t> places;
    for (Place& place : page.places) {
        places[place.name.text] = nodes.size();
        nodes.push_back({&place.position, place.initial_marking.has_value()});
    }
    const auto link = [&](const Name& name, bool leaves_place) {
        const std::size_t place = places.at(name.text);
        const std::size_t other = nodes.size() - 1;
        nodes[leaves_place ? place : other].successors.push_back(leaves_place ? other : place);
        nodes[place].neighbours.push_back(other);
        nodes[other].neighbours.push_back(place);
    };
    for (Transition& transition : page.transitions) {
        nodes.push_back({&transition.position});
        for (const Arc& arc : transition.arcs) {
            link(arc.place, arc.kind != Arc::Kind::Output);
        }
    }
    for (Instance& instance : page.instances) {
        nodes.push_back({&instance.position});
        for (const Instance::Connection& connection : instance.connections) {
            link(connection.socket, true);
            link(connection.socket, false);
        }
    }
    return nodes;
}

using Rows = std::vector<std::vector<std::size_t>>;

void spread_from(std::size_t start, std::vector<Vertex>& nodes, Rows& rows) {
    nodes[start].row = 0;
    std::vector<std::size_t> queue{start};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const std::size_t row = nodes[queue[next]].row.value();
        rows.resize(std::max(rows.size(), row + 1));
        rows[row].push_back(queue[next]);
        for (const std::size_t successor : nodes[queue[next]].successors) {
            if (!nodes[successor].row) {
                nodes[successor].row = row + 1;
                queue.push_back(successor);
            }
        }
    }
}

Rows rows_of(std::vector<Vertex>& nodes) {
    std::vector<std::size_t> starts(nodes.size());
    std::iota(starts.begin(), starts.end(), 0);
    std::ranges::stable_sort(starts, {},
                             [&](std::size_t node) { return !nodes[node].starts_marked; });
    Rows rows;
    for (const std::size_t start : starts) {
        if (!nodes[start].row) {
            spread_from(start, nodes, rows);
        }
    }
    return rows;
}

void order(std::vector<std::size_t>& row, std::vector<Vertex>& nodes) {
    std::ranges::stable_sort(row, {}, [&](std::size_t node) {
        double sum = nodes[node].column;
        for (const std::size_t neighbour : nodes[node].neighbours) {
            sum += nodes[neighbour].column;
        }
        return sum / static_cast<double>(nodes[node].neighbours.size() + 1);
    });
    for (std::size_t index = 0; index < row.size(); ++index) {
        nodes[row[index]].column =
            static_cast<double>(index) - static_cast<double>(row.size() - 1) / 2;
    }
}

} // namespace

void lay_out(Page& page) {
    std::vector<Vertex> nodes = nodes_of(page);
    if (std::ranges::all_of(nodes, [](const Vertex& node) { return node.position->has_value(); })) {
        return;
    }
    Rows rows = rows_of(nodes);
    for (int sweep = 0; sweep < ordering_sweeps; ++sweep) {
        for (std::vector<std::size_t>& row : rows) {
            order(row, nodes);
        }
    }
    for (const Vertex& node : nodes) {
        // Rows are staggered, so that an arc over several does not run through the nodes between.
        const std::size_t row = node.row.value();
        const double stagger = row / 2 % 2 == 0 ? 0 : 0.5;
        *node.position =
            Point{(node.column + stagger) * column_width, -static_cast<double>(row) * row_height};
    }
}

} // namespace tinct
