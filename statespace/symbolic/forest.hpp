#pragma once

#include "statespace/store/id_index.hpp"
#include "statespace/structure/effort.hpp"
#include "statespace/symbolic/operation_cache.hpp"

#include <memory>
#include <span>

namespace tinct {

/// From 1 at the bottom of a diagram. Level 0 has only the two leaves.
using LevelId = std::uint32_t;
/// The number of a content of the places of one level.
using LocalState = std::uint32_t;
using NodeId = std::uint32_t;

/// A marking as its local states, by level.
using DiagramPath = std::vector<LocalState>;

constexpr NodeId empty_set = 0;
/// Where the path of each marking in a set ends.
constexpr NodeId leaf = 1;

struct DiagramEdge {
    LocalState state;
    NodeId child;
    bool operator==(const DiagramEdge&) const = default;
};

/// Sets of markings as multi-valued decision diagrams. A node has an edge for each local state that
/// occurs at its level, to a node of the next level: none is skipped. Equal sets are one node.
/// Nodes are never freed, so their numbers and edges stay valid.
class Forest {
public:
    static constexpr std::size_t most_edges = 250'000;

    /// In the order of their states.
    std::span<const DiagramEdge> edges(NodeId node) const {
        const DiagramEdge* head = &blocks_[node >> block_bits][node & (block_size - 1)];
        return {head + 1, head->state};
    }
    /// Empty if it has no such edge.
    NodeId child(NodeId node, LocalState state) const {
        const std::span<const DiagramEdge> all = edges(node);
        const auto found = std::ranges::lower_bound(all, state, {}, &DiagramEdge::state);
        return found != all.end() && found->state == state ? found->child : empty_set;
    }
    /// Whether the node, which is at this level, has the path from there down.
    bool contains(NodeId node, LevelId level, const DiagramPath& path) const;

    /// The edges are in order, and none leads to the empty set.
    NodeId node_with(std::span<const DiagramEdge> edges);

    NodeId unite(NodeId one, NodeId other, Effort& effort) {
        if (one == other || other == empty_set) {
            return one;
        }
        return one == empty_set
                   ? other
                   : unite_distinct(std::min(one, other), std::max(one, other), effort);
    }

    NodeId intersect(NodeId one, NodeId other, Effort& effort);
    NodeId subtract(NodeId from, NodeId taken, Effort& effort);

    /// The node with the same edges, but for what `new_child(edge)` makes of each child.
    template <typename Function>
    NodeId map_children(NodeId node, const Function& new_child) {
        const std::size_t base = stack_.size();
        for (const DiagramEdge& edge : edges(node)) {
            if (const NodeId child = new_child(edge); child != empty_set) {
                stack_.push_back({edge.state, child});
            }
        }
        return pop_node(base);
    }

private:
    static constexpr std::size_t cost_of_look_up = 4;
    static constexpr unsigned block_bits = 18;
    static constexpr std::size_t block_size = std::size_t{1} << block_bits;

    NodeId unite_distinct(NodeId one, NodeId other, Effort& effort);
    NodeId pop_node(std::size_t base);
    NodeId allocate(std::span<const DiagramEdge> edges);

    /// A node's number is its position. It begins with an entry that holds the count of its edges.
    std::vector<std::unique_ptr<DiagramEdge[]>> blocks_;
    std::size_t used_in_block_ = block_size;
    IdIndex unique_;
    OperationCache<2> unions_;
    OperationCache<2> intersections_;
    OperationCache<2> differences_;
    /// The edges of the nodes under way.
    std::vector<DiagramEdge> stack_;
};

} // namespace tinct
