// Closes each walk of a flow to a circuit through an extra node, finds an Euler tour by
// Hierholzer's method, and cuts the tour at that node.

#include "testgen/generate/graph/minimal/test_network.hpp"

#include <algorithm>

namespace tinct {
namespace {

using Node = Network::Node;

/// A way out of a node, and how often it is taken.
struct Passage {
    Node to;
    ArcId arc;
    int uses;
};

/// Required links come first, so that the first walks gain the most.
Groups<Passage> passages_of(const TestNetwork& network, const Flow& flow, Node outside) {
    std::vector<int> ending(network.nodes);
    ending[network.start] = flow.walks;
    for (const std::uint32_t link : IdRange(0, network.links.size())) {
        ending[network.links[link].from] -= flow.on_link[link];
        ending[network.links[link].to] += flow.on_link[link];
    }
    const auto produce = [&](const auto& add) {
        for (const bool is_first_use : {true, false}) {
            for (const std::uint32_t number : IdRange(0, network.links.size())) {
                const Network::Link& link = network.links[number];
                const int first = link.worth > 0 ? std::min(flow.on_link[number], 1) : 0;
                const int uses = is_first_use ? first : flow.on_link[number] - first;
                add(link.from, Passage{link.to, network.arcs[number], uses});
            }
        }
        for (const Node node : IdRange(0, network.nodes)) {
            add(node, Passage{outside, none, ending[node]});
        }
        add(outside, Passage{network.start, none, flow.walks});
    };
    return {network.nodes + 1, produce};
}

} // namespace

std::vector<ArcPath> split_into_walks(const TestNetwork& network, const Flow& flow) {
    const auto outside = static_cast<Node>(network.nodes);
    const Groups<Passage> passages = passages_of(network, flow, outside);
    struct Bookmark {
        std::uint32_t passage = 0;
        int uses = 0;
    };
    std::vector<Bookmark> bookmarks(network.nodes + 1);

    // The tour comes off the trail backward.
    std::vector<ArcPath> walks;
    std::vector<std::pair<Node, ArcId>> trail{{outside, none}};
    while (!trail.empty()) {
        const auto [node, arrival] = trail.back();
        Bookmark& bookmark = bookmarks[node];
        if (bookmark.passage == passages[node].size()) {
            trail.pop_back();
            if (node == outside && !trail.empty()) {
                walks.emplace_back();
            } else if (arrival != none) {
                walks.back().push_back(arrival);
            }
        } else if (const Passage& next = passages[node][bookmark.passage];
                   bookmark.uses < next.uses) {
            ++bookmark.uses;
            trail.emplace_back(next.to, next.arc);
        } else {
            bookmark = {bookmark.passage + 1, 0};
        }
    }
    std::reverse(walks.begin(), walks.end());
    for (ArcPath& walk : walks) {
        std::reverse(walk.begin(), walk.end());
    }
    return walks;
}

} // namespace tinct
