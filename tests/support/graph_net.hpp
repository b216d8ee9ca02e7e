#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

namespace tinct::test {

using Edges = std::vector<std::pair<int, int>>;

/// A net whose state graph is the part of this graph that node 0 reaches. Edge n is transition En.
/// The goal Even holds the edges with even numbers.
inline std::string graph_net(const Edges& edges, const std::vector<int>& final_nodes = {}) {
    std::string text = "place At : int = 0;\n";
    std::vector<std::string> even;
    for (std::size_t number = 0; number < edges.size(); ++number) {
        text += fmt::format("transition E{} in At : {} out At : {};\n", number, edges[number].first,
                            edges[number].second);
        if (number % 2 == 0) {
            even.push_back(fmt::format("E{}", number));
        }
    }
    if (!final_nodes.empty()) {
        text += fmt::format("final mem [{}] (hd At);\n", fmt::join(final_nodes, ", "));
    }
    return even.empty() ? text : text + fmt::format("goal Even = {};\n", fmt::join(even, ", "));
}

} // namespace tinct::test
