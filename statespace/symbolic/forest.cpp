#include "statespace/symbolic/forest.hpp"

#include "statespace/store/bytes.hpp"

namespace tinct {

bool Forest::contains(NodeId node, LevelId level, const DiagramPath& path) const {
    for (; level > 0 && node != empty_set; --level) {
        node = child(node, path[level]);
    }
    return node != empty_set;
}

NodeId Forest::node_with(std::span<const DiagramEdge> edges) {
    if (edges.empty()) {
        return empty_set;
    }
    const std::size_t hash = hash_elements(edges);
    const auto is_equal = [&](NodeId old) {
        return std::ranges::equal(this->edges(old), edges);
    };
    if (const std::optional<NodeId> old = unique_.find(hash, is_equal)) {
        return *old;
    }
    const NodeId node = allocate(edges);
    unique_.add(hash, node);
    return node;
}

NodeId Forest::allocate(std::span<const DiagramEdge> edges) {
    if (used_in_block_ + 1 + edges.size() > block_size) {
        if ((blocks_.size() + 1) << block_bits >= UINT32_MAX) {
            throw std::bad_alloc(); // The numbers would run out.
        }
        blocks_.push_back(std::make_unique_for_overwrite<DiagramEdge[]>(block_size));
        used_in_block_ = leaf + 1;
    }
    const auto node = static_cast<NodeId>(((blocks_.size() - 1) << block_bits) + used_in_block_);
    DiagramEdge* head = &blocks_.back()[used_in_block_];
    *head = {static_cast<LocalState>(edges.size()), empty_set};
    std::ranges::copy(edges, head + 1);
    used_in_block_ += 1 + edges.size();
    return node;
}

NodeId Forest::pop_node(std::size_t base) {
    const NodeId node = node_with(std::span(stack_).subspan(base));
    stack_.resize(base);
    return node;
}

NodeId Forest::unite_distinct(NodeId one, NodeId other, Effort& effort) {
    effort.spend(cost_of_look_up);
    if (const std::optional<NodeId> known = unions_.find({one, other})) {
        return *known;
    }
    const std::span<const DiagramEdge> lefts = edges(one);
    const std::span<const DiagramEdge> rights = edges(other);
    effort.spend(3 * cost_of_look_up + (lefts.size() + rights.size()) / 3);
    const std::size_t base = stack_.size();
    auto left = lefts.begin();
    auto right = rights.begin();
    while (left != lefts.end() && right != rights.end()) {
        if (left->state != right->state) {
            stack_.push_back(left->state < right->state ? *left++ : *right++);
            continue;
        }
        const NodeId child = unite(left->child, right->child, effort);
        stack_.push_back({left->state, child});
        ++left;
        ++right;
    }
    stack_.insert(stack_.end(), left, lefts.end());
    stack_.insert(stack_.end(), right, rights.end());
    const NodeId result = pop_node(base);
    unions_.add({one, other}, result);
    return result;
}

NodeId Forest::intersect(NodeId one, NodeId other, Effort& effort) {
    if (one == other || one == empty_set || other == empty_set) {
        return std::min(one, other);
    }
    const std::array operands{std::min(one, other), std::max(one, other)};
    effort.spend(cost_of_look_up);
    if (const std::optional<NodeId> known = intersections_.find(operands)) {
        return *known;
    }
    effort.spend(3 * cost_of_look_up + edges(one).size());
    const NodeId common = map_children(one, [&](const DiagramEdge& edge) {
        return intersect(edge.child, child(other, edge.state), effort);
    });
    return intersections_.add(operands, common);
}

NodeId Forest::subtract(NodeId from, NodeId taken, Effort& effort) {
    if (from == taken || from == empty_set || taken == empty_set) {
        return from == taken ? empty_set : from;
    }
    effort.spend(cost_of_look_up);
    if (const std::optional<NodeId> known = differences_.find({from, taken})) {
        return *known;
    }
    effort.spend(3 * cost_of_look_up + edges(from).size());
    const NodeId left = map_children(from, [&](const DiagramEdge& edge) {
        return subtract(edge.child, child(taken, edge.state), effort);
    });
    return differences_.add({from, taken}, left);
}

} // namespace tinct
