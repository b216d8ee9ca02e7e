#include "statespace/symbolic/predecessors.hpp"

namespace tinct {
namespace {

constexpr std::size_t cost_of_recall = 5;
constexpr std::size_t cost_of_preimage = 20;

} // namespace

Predecessors::Predecessors(Saturation& saturation, std::span<const PtTransition> transitions)
    : forest_(&saturation.forest()), relations_(&saturation.relations()),
      top_(saturation.encoding().top()), by_top_(relations_->add_by_top(transitions)) {
    if (!transitions.empty()) {
        all_ = relations_->add(transitions);
    }
}

NodeId Predecessors::before(NodeId sources, NodeId targets, Effort& effort) {
    return all_ ? preimage(Mode::OneStep, *all_, sources, targets, top_, effort) : empty_set;
}

NodeId Predecessors::reaching(NodeId way, NodeId targets, Effort& effort) {
    return closure(forest_->unite(way, targets, effort), targets, top_, effort);
}

NodeId Predecessors::preimage(Mode mode, RelationId relation, NodeId sources, NodeId targets,
                              LevelId level, Effort& effort) {
    if (sources == empty_set || targets == empty_set) {
        return empty_set;
    }
    if (relations_->level(relation) == 0) {
        const NodeId common = forest_->intersect(sources, targets, effort);
        return mode == Mode::Saturated ? closure(sources, common, level, effort) : common;
    }
    OperationCache<3>& cache = preimages_.at(static_cast<std::size_t>(mode));
    effort.spend(cost_of_recall);
    if (const std::optional<NodeId> known = cache.find({relation, sources, targets})) {
        return *known;
    }
    effort.spend(cost_of_preimage + 2 * forest_->edges(sources).size());
    Children children;
    children.reserve(forest_->edges(sources).size());
    for (const auto& [state, below] : forest_->edges(sources)) {
        if (relations_->level(relation) < level) {
            children.push_back(
                preimage(mode, relation, below, forest_->child(targets, state), level - 1, effort));
            continue;
        }
        NodeId found = empty_set;
        for (Relations::Move& move : relations_->moves(relation, state, effort)) {
            if (found != below) {
                const NodeId next =
                    forest_->child(targets, relations_->target_of(move, level, state));
                const NodeId more = preimage(mode, move.rest, below, next, level - 1, effort);
                found = forest_->unite(found, more, effort);
            }
        }
        children.push_back(found);
    }
    if (mode == Mode::Saturated) {
        saturate(sources, children, level, effort);
    }
    return cache.add({relation, sources, targets}, node_of(sources, children));
}

/// The targets lie within the way.
NodeId Predecessors::closure(NodeId way, NodeId targets, LevelId level, Effort& effort) {
    if (targets == empty_set || targets == way) {
        return targets;
    }
    effort.spend(cost_of_recall);
    if (const std::optional<NodeId> known = closures_.find({way, targets})) {
        return *known;
    }
    effort.spend(cost_of_preimage + 2 * forest_->edges(way).size());
    Children children;
    children.reserve(forest_->edges(way).size());
    for (const auto& [state, below] : forest_->edges(way)) {
        children.push_back(closure(below, forest_->child(targets, state), level - 1, effort));
    }
    saturate(way, children, level, effort);
    return closures_.add({way, targets}, node_of(way, children));
}

/// In the order of their targets, and only from edges whose child can still grow.
std::vector<Predecessors::LocalStep>
Predecessors::steps_within(NodeId way, const Children& children, LevelId level, Effort& effort) {
    const std::span<const DiagramEdge> edges = forest_->edges(way);
    std::vector<LocalStep> steps;
    for (std::size_t from = 0; from < edges.size(); ++from) {
        if (children[from] == edges[from].child) {
            continue;
        }
        for (Relations::Move& move :
             relations_->moves(*by_top_[level], edges[from].state, effort)) {
            const LocalState next = relations_->target_of(move, level, edges[from].state);
            const auto to = std::ranges::lower_bound(edges, next, {}, &DiagramEdge::state);
            if (to != edges.end() && to->state == next) {
                steps.push_back({static_cast<std::size_t>(to - edges.begin()), from, move.rest});
            }
        }
    }
    effort.spend(3 * steps.size());
    std::ranges::sort(steps);
    return steps;
}

void Predecessors::saturate(NodeId way, Children& children, LevelId level, Effort& effort) {
    std::vector<std::size_t> pending;
    for (std::size_t edge = 0; edge < children.size() && by_top_[level]; ++edge) {
        if (children[edge] != empty_set) {
            pending.push_back(edge);
        }
    }
    if (pending.empty()) {
        return;
    }
    const std::span<const DiagramEdge> edges = forest_->edges(way);
    const std::vector<LocalStep> steps = steps_within(way, children, level, effort);
    std::vector<bool> is_done(edges.size());
    for (std::size_t next = 0; next < pending.size(); ++next) {
        if (is_done[pending[next]]) {
            continue;
        }
        is_done[pending[next]] = true;
        for (const auto& [to, from, rest] :
             std::ranges::equal_range(steps, pending[next], {}, &LocalStep::to)) {
            if (children[from] == edges[from].child) {
                continue;
            }
            const NodeId more =
                preimage(Mode::Saturated, rest, edges[from].child, children[to], level - 1, effort);
            const NodeId grown = forest_->unite(children[from], more, effort);
            if (std::exchange(children[from], grown) != grown) {
                is_done[from] = false;
                pending.push_back(from);
            }
        }
    }
}

NodeId Predecessors::node_of(NodeId sources, const Children& children) {
    auto child = children.begin();
    return forest_->map_children(sources, [&](const DiagramEdge& /*edge*/) { return *child++; });
}

} // namespace tinct
