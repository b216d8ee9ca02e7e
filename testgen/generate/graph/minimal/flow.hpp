#pragma once

// Walks through a network as flows. LEMON needs C++17, so this header keeps to that.

#include <cstdint>
#include <vector>

namespace tinct {

/// A directed graph in which walks go from `start`, which reaches every node, to an end.
struct Network {
    using Node = std::uint32_t;

    struct Link {
        Node from;
        Node to;
        int cost;
        /// What the first walk over the link gains. A link that is worth something is required.
        int worth;
    };

    struct End {
        Node node;
        std::int64_t cost;
    };

    std::size_t nodes = 0;
    Node start = 0;
    std::vector<Link> links;
    std::vector<End> ends;
};

struct Flow {
    int walks = 0;
    /// How often each link is taken.
    std::vector<int> on_link;
};

struct LeastFlow {
    /// Its walks stop anywhere.
    Flow flow;
    /// As many required links as there are walks, of which no walk can take two.
    std::vector<std::size_t> cut;
};

/// The fewest walks that take every required link of an acyclic network.
LeastFlow least_flow(const Network& network);

/// The cheapest flow of this many walks, which must be enough, that takes every required link.
Flow cheapest_flow(const Network& network, int walks);

/// The flow of this many walks through an acyclic network that gains the most.
Flow richest_flow(const Network& network, int walks);

} // namespace tinct
